import type { UntrustedSource } from '#libs/plugin-sdk';

/** One for each tool. */
export function distinctSources(sources: UntrustedSource[]): UntrustedSource[] {
  const byTool = new Map(sources.map((source) => [source.tool, source]));
  return [...byTool.values()];
}
