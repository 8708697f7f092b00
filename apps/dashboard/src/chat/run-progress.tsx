import { Loader } from '@mantine/core';
import { useThrottledValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Schemas } from '../api/client';
import { useDraft } from '../api/drafts';
import { Markdown } from './markdown';

const REDRAW_MS = 60;

interface Props {
  run: Schemas['RunDto'];
  /** The last message of the transcript. */
  latest: Schemas['MessageDto'] | undefined;
}

export function RunProgress({ run, latest }: Props): ReactNode {
  const draft = useHeld(useThrottledValue(useDraft(run), REDRAW_MS).trim(), latest?.id);
  const isSaved =
    latest?.role === 'assistant' && latest.runId === run.id && latest.text.trim().startsWith(draft);
  return (
    <div aria-busy>
      {draft && !isSaved && <Markdown text={draft} />}
      <Loader type="dots" size="sm" mt={4} role="status" aria-label="Working" />
    </div>
  );
}

/** A draft is dropped a moment before its message has been read. It stays in view until a new message has come. */
function useHeld(draft: string, latestId: string | undefined): string {
  const [held, hold] = useState({ draft, latestId });
  if (draft && (draft !== held.draft || latestId !== held.latestId)) hold({ draft, latestId });
  return draft || (held.latestId === latestId ? held.draft : '');
}
