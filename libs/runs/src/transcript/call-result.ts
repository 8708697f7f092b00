import type { Action } from '#libs/approvals';
import { clip, type Json } from '#libs/kernel';

const MAX_RESULT_LENGTH = 40_000;

export type CallResult = { output: Json } | { error: string; haltsRun?: boolean };

export const NOT_RUN = { error: 'interrupted: The run ended before this call was made. It did not run.' };

export const INTERRUPTED = {
  error:
    'interrupted: This call was cut off before it answered. It may have taken effect, and was not repeated.',
};

/** For a call that suspended the run on a card of another tool. */
const ALLOWED = { error: 'waited: The owner has allowed what this call needed. Make the call again.' };

/** Undefined while the action is still open. */
export function resultOfAction(
  { state, output, note, tool, haltsRun }: Action,
  called: string,
): CallResult | undefined {
  switch (state) {
    case 'pending':
    case 'approved':
    case 'executing':
      return undefined;
    case 'succeeded':
      return tool === called ? { output } : ALLOWED;
    case 'rejected':
      return {
        error: `rejected: It was not approved, and did not run. ${note ?? 'The owner said no. Do not try it another way.'}`,
      };
    case 'expired':
    case 'refused':
      return { error: `${state}: It did not run. ${note}` };
    case 'failed':
      return { error: `tool-error: ${note}`, haltsRun };
    case 'unknown':
      return { error: `unknown: ${note} Tell the owner, and do not repeat it.`, haltsRun };
  }
}

/** What the model is told. */
export function textOf(output: Json): { text: string; isCut: boolean } {
  const text = (typeof output === 'string' && output) || JSON.stringify(forAgentFirst(output));
  if (text.length <= MAX_RESULT_LENGTH) return { text, isCut: false };
  const note = `[Cut here. The whole result has ${text.length} characters.]`;
  return { text: `${clip(text, MAX_RESULT_LENGTH)}\n${note}`, isCut: true };
}

/** So that no cut loses it. */
function forAgentFirst(output: Json): Json {
  if (typeof output !== 'object' || output === null || !('forAgent' in output)) return output;
  const { forAgent, ...rest } = output;
  return { forAgent, ...rest };
}
