import { Alert, Text } from '@mantine/core';
import { Eye, ListTree, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { when } from '../ui/format';
import { IconButton } from '../ui/icon-button';
import { Row } from '../ui/rows';
import { type Entry, isFromReflection } from './entry';
import { openMemoryForm } from './memory-form';

export function MemoryRow({ entry }: { entry: Entry }): ReactNode {
  const { id, key, text, runId, untrusted, correctedAt } = entry;
  const [, navigate] = useLocation();
  const nameOf = useAgentName();
  const remove = useAction(() => api.DELETE('/api/memory/{id}', byId(id)));
  const askToDelete = (): void =>
    askFirst({
      title: `Delete this ${key ? 'preference' : 'note'}?`,
      consequence: 'No agent will recall it again. It stays in any chat where it was said.',
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  const facts = [
    kindOf(entry),
    `${isFromReflection(entry) ? 'Reflection' : nameOf(entry.agentId)} wrote it ${when(entry.createdAt)}`,
    correctedAt && `you corrected it ${when(correctedAt)}`,
  ];
  const buttons = (
    <>
      {runId && (
        <IconButton
          icon={ListTree}
          label="See where it came from"
          onClick={() => navigate(`/activity/${runId}`)}
        />
      )}
      <IconButton icon={Pencil} label="Correct" onClick={() => openMemoryForm(entry)} />
      <IconButton icon={Trash2} label="Delete" onClick={askToDelete} />
    </>
  );
  return (
    <Row facts={facts} end={buttons}>
      <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
        {key && <b>{key}: </b>}
        {text}
      </Text>
      {untrusted.length > 0 && (
        <Alert color="yellow" p={8} my={6} icon={<Eye size={15} />}>
          Written with text from {untrusted.map(({ tool }) => tool).join(', ')} in view. Agents treat it with
          caution until you save it yourself.
        </Alert>
      )}
    </Row>
  );
}

function kindOf(entry: Entry): string {
  const isShared = entry.scope === 'shared';
  if (isFromReflection(entry)) return isShared ? 'Kept fact' : 'Summary, which only hook plugins read';
  return `${isShared ? 'Shared' : 'Private'} ${entry.kind}`;
}
