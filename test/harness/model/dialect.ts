import type { Answer, ScriptedCall } from './replies.js';

export type NumberedAnswer = Omit<Answer, 'calls'> & { calls: (ScriptedCall & { id: string })[] };

/** One provider's wire format. */
export interface Dialect<Request> {
  /** Why the real provider would answer 400, if it would. */
  faultIn(request: Request): string | undefined;
  eventsOf(answer: NumberedAnswer): unknown[];
}

/** What every scripted answer reports. */
export const USAGE = { input: 100, cached: 40, output: 10 };

export function faultInNames(names: string[]): string | undefined {
  const bad = names.find((name) => !/^[A-Za-z0-9_-]{1,64}$/.test(name));
  return bad === undefined ? undefined : `Invalid tool name "${bad}".`;
}

export function faultInRepeats(what: string, values: string[]): string | undefined {
  return new Set(values).size === values.length ? undefined : `Each ${what} must be unique.`;
}

export interface Turn {
  calls: string[];
  results: string[];
}

/** Every call must have its result before anything else is said, and every result its call. */
export function faultInPairs(turns: Turn[]): string | undefined {
  let open: string[] = [];
  for (const { calls, results } of turns) {
    const orphan = results.find((id) => !open.includes(id));
    if (orphan !== undefined) return `The tool result "${orphan}" follows no call.`;
    if (results.length === 0 && open.length > 0) break;
    open = [...open.filter((id) => !results.includes(id)), ...calls];
  }
  return open.length > 0 ? `The tool call "${open[0]}" has no result.` : undefined;
}
