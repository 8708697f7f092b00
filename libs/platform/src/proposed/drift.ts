import { z } from 'zod';

/** The content of `plugin.json`, which lies beside an agent or a skill that the owner accepted. */
export const acceptance = z.object({
  plugin: z.string(),
  version: z.string(),
  proposalHash: z.string(),
  fileHash: z.string(),
});

export type Acceptance = z.infer<typeof acceptance>;

export interface Drift {
  /** `taken` means that the owner has one of that name which did not come from this plugin. */
  state: 'not-accepted' | 'taken' | 'unchanged' | 'edited' | 'superseded';
  note: string;
}

/** Where the owner's copy stands. `now` is what accepting the proposal today would record, given the copy. */
export function driftOf(now: Acceptance, accepted: Acceptance | undefined, hasCopy: boolean): Drift {
  if (!hasCopy) return { state: 'not-accepted', note: 'You have not accepted it.' };
  if (accepted?.plugin !== now.plugin) {
    return { state: 'taken', note: 'You have one of that name, which did not come from this plugin.' };
  }
  const isEdited = accepted.fileHash !== now.fileHash;
  if (accepted.proposalHash !== now.proposalHash) {
    const copy = isEdited ? 'Your copy, which has been edited,' : 'Your copy';
    return {
      state: 'superseded',
      note: `${now.version} proposes something different from the ${accepted.version} that you accepted. ${copy} stays as it is unless you accept again.`,
    };
  }
  if (isEdited) return { state: 'edited', note: 'Your copy has been edited. No update will change it.' };
  return {
    state: 'unchanged',
    note: `Accepted from ${accepted.plugin} ${accepted.version}, and unchanged since.`,
  };
}
