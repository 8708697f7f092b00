import { type Fault, SOURCE_PREFIX } from '#libs/plugin-guest';
import { type Advice, explain } from '../faults.js';

/** A fault, before it is told which file it is in. */
export type Flaw = Pick<Fault, 'problem' | 'fix'>;

export const ADVICE: Advice = {
  forFetch: 'its hosts under "steward": { "network": […] } in package.json',
  forDenial: 'keep data in storage and reach the web through fetch',
};

const FRAME = new RegExp(String.raw`^\s+at .*?\b${SOURCE_PREFIX}(?<file>.+):(?<line>\d+):\d+\)?$`, 'm');

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function unknownKeys(object: object, known: string[]): Flaw[] {
  return Object.keys(object)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      problem: `It has the unknown key "${key}".`,
      fix: `Remove it, or correct it to one of: ${known.join(', ')}.`,
    }));
}

/** At the line that threw, which may be in a helper that `imported` uses. */
export function importFault(imported: string, thrown: unknown): Fault {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { file = imported, line } = FRAME.exec(error.stack ?? '')?.groups ?? {};
  const isMissingExport = error.message.includes('does not provide an export');
  return {
    file,
    line: line ? Number(line) : undefined,
    problem: `It fails when it is imported: ${explain(error, ADVICE).replace(/\.?$/, '.')}`,
    fix: isMissingExport
      ? 'Correct the import. defineConfig and defineTool come from the SDK, and z from zod.'
      : "Correct the code. Work that needs files or the network belongs in a tool's execute.",
  };
}
