import type { Schemas } from '../api/client';

export type Target = Schemas['AlertTargetDto'];

export function stepOf({ findingId, index, revision }: Target, value?: string): Schemas['FindingStepDto'] {
  return { findingId, index, revision, value };
}

/** A call that waits for approval has not failed: its card appears on the alert. */
export function problemOf({ ok, actionId, message }: Schemas['ToolOutcomeDto']): string | undefined {
  return ok || actionId ? undefined : message;
}
