import type { Json } from '#libs/kernel';
import type { ToolOutcome } from '#libs/tools';

type Result = { ok: true; output: Json } | { ok: false; reason: string; message: string; actionId?: string };

export function resultOf(outcome: ToolOutcome): Result {
  if (outcome.kind === 'done') return { ok: true, output: outcome.output };
  if (outcome.kind === 'refused') return { ok: false, reason: outcome.reason, message: outcome.message };
  const { id, preview } = outcome.action;
  return {
    ok: false,
    reason: 'approval-required',
    message: `This waits for approval: ${preview}`,
    actionId: id,
  };
}
