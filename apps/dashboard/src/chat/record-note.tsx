import { NotebookPen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { Disclosure } from '../ui/disclosure';
import { JsonValue } from '../ui/literal';

/** A tool's word that it has written a lasting record. */
export function RecordNote({ call: { disclosure } }: { call: Schemas['ToolCallDto'] }): ReactNode {
  if (!disclosure) return null;
  const { description, ...details } = disclosure;
  const verb = (disclosure.revisionOf ?? disclosure.revision) ? 'Revised' : 'Recorded';
  return (
    <Disclosure icon={<NotebookPen size={14} />} label={`${verb}: ${description}`}>
      <JsonValue value={details} />
    </Disclosure>
  );
}
