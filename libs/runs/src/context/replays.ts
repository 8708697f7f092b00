import type { ToolCall } from '../transcript/tool-call.entity.js';
import type { Step } from '../transcript/transcripts.service.js';

const SUPERSEDABLE_KEPT = 3;
const SUPERSEDED = 'This result is no longer shown, since later ones took its place.';

/** The context with results shortened where their tools allow it: in earlier runs, and behind later results. */
export function withReplays(
  context: Step[],
  runId: string,
  isSupersedable: (tool: string) => boolean,
): Step[] {
  const candidates = context
    .flatMap(({ calls }) => calls)
    .filter((call) => call.runId === runId && call.state === 'succeeded' && isSupersedable(call.tool));
  const superseded = new Set(candidates.slice(0, -SUPERSEDABLE_KEPT));
  const shown = (call: ToolCall): ToolCall => {
    if (superseded.has(call)) return { ...call, result: call.replay ?? SUPERSEDED };
    return call.runId === runId || call.replay === null ? call : { ...call, result: call.replay };
  };
  return context.map(({ message, calls }) => ({ message, calls: calls.map(shown) }));
}
