import type { RosterEntry } from '#libs/runs';

/**
 * Why no agent may hand this one work, if so. One that can rewrite the installation takes its orders from the
 * owner alone, or any agent that had read a web page could borrow its hands.
 */
export function whyTakesNoWork({ id, tools, problem }: RosterEntry): string | null {
  if (problem) return `${id} is held back. ${problem}`;
  const isWriter = tools.some(({ plugin, tier }) => plugin === 'platform' && tier !== 'auto');
  return isWriter ? `${id} holds the tools that change agents, so only the owner can give it work.` : null;
}

export function holds({ tools }: Pick<RosterEntry, 'tools'>, tool: string): boolean {
  return tools.some(({ name }) => name === tool);
}
