import { useRef, useState } from 'react';
import type { Values } from './field-values';

interface Draft {
  edits: Values;
  /** Of what was stored when the edits began. */
  version: string;
}

/** Only in memory, since a field can hold a secret. So the browser asks before a reload loses them. */
const drafts = new Map<string, Draft>();

addEventListener('beforeunload', (event) => {
  if (drafts.size > 0) event.preventDefault();
});

export function versionOfDraft(key: string): string | undefined {
  return drafts.get(key)?.version;
}

export interface Keeping {
  key: string;
  version: string;
}

/** What the owner has typed. With `kept`, it is still there when they come back to the form. */
export function useEdits(kept?: Keeping): [Values, (change: (before: Values) => Values) => void] {
  const [edits, setEdits] = useState(() => (kept && drafts.get(kept.key)?.edits) ?? {});
  const latest = useRef(edits);

  /** It works once the form has gone too, as it has after a save that leads elsewhere. */
  function update(change: (before: Values) => Values): void {
    latest.current = change(latest.current);
    setEdits(latest.current);
    if (!kept) return;
    if (Object.keys(latest.current).length === 0) drafts.delete(kept.key);
    else drafts.set(kept.key, { edits: latest.current, version: kept.version });
  }

  return [edits, update];
}
