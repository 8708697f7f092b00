import type { Tool } from '#libs/tools';
import type { ToolCall } from '../transcript/tool-call.entity.js';

type Traits = Pick<Tool, 'sequential' | 'waitsForOwner' | 'conduct'>;

export type Move<Call> =
  | { kind: 'call'; call: Call }
  | { kind: 'skip'; call: Call; why: string }
  /** It was running when the server went down. */
  | { kind: 'recover'; call: Call }
  | { kind: 'halt'; call: Call }
  | { kind: 'wait' }
  | { kind: 'reply'; mayCallTools: boolean };

/** What a run does next, from the calls of its latest step alone. That is what lets it resume anywhere. */
export function nextMove<Call extends Pick<ToolCall, 'tool' | 'state' | 'haltsRun'>>(
  calls: Call[],
  traitsOf: (tool: string) => Traits | undefined,
): Move<Call> {
  let why: string | undefined;
  let mayCallTools = true;
  for (const call of calls) {
    const { sequential = false, waitsForOwner = false, conduct } = traitsOf(call.tool) ?? {};
    switch (call.state) {
      case 'planned':
        return why ? { kind: 'skip', call, why } : { kind: 'call', call };
      case 'running':
        return { kind: 'recover', call };
      case 'waiting':
        if (sequential || waitsForOwner || conduct?.haltsOnFault) return { kind: 'wait' };
        break;
      case 'failed':
        if (call.haltsRun) return { kind: 'halt', call };
        if (sequential) why ??= `${call.tool} did not succeed before it.`;
        break;
      case 'succeeded':
        if (waitsForOwner) why ??= `${call.tool} left the next step to the owner.`;
        mayCallTools &&= !waitsForOwner;
        break;
    }
  }
  return calls.some(({ state }) => state === 'waiting') ? { kind: 'wait' } : { kind: 'reply', mayCallTools };
}
