import * as z from 'zod';
import type { ToolDescriptor } from './tool-descriptor.js';

/* What the compiler of a layout plugin, its process and the host tell each other. */

/** What a layout plugin, one of its tools or one of its collections may be called. */
export const SEGMENT = /^[a-z][a-z0-9]*(_[a-z0-9]+)*$/;

export const CONFIG_FILE = 'src/config.ts';

/** The layout SDK, in Steward's spelling and in that of plugins written for Collegium. */
export const LAYOUT_SDKS = ['steward-host/layout', '@collegium/sdk'];

/** Stands before a source file's path in the compiler's messages, and in a stack. */
export const SOURCE_PREFIX = 'plugin:';

/** One broken load rule. */
export const faultSchema = z.object({
  /** From the plugin's folder. */
  file: z.string(),
  line: z.int().optional(),
  problem: z.string(),
  fix: z.string(),
});

export type Fault = z.infer<typeof faultSchema>;

export interface CompiledFile {
  /** Its source, from the plugin's folder. */
  file: string;
  /** What to import, from the index. */
  module: string;
}

/** Raise it when a plugin that was compiled before could no longer be run. */
export const INDEX_FORMAT = 1;

/** The entry point of a compiled plugin. It leaves out the files that did not compile. */
export interface LayoutIndex {
  format: number;
  name: string;
  config: CompiledFile | null;
  tools: (CompiledFile & { name: string })[];
}

/** What importing the files showed. */
export interface LayoutFindings {
  faults: Fault[];
  tools: ToolDescriptor[];
  collections: string[];
  settingsSchema: Record<string, unknown> | null;
}

/** The nearest thing to the text that is a segment. */
export function segmentOf(text: string): string {
  const words = text
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('_').replace(/^[\d_]+/, '') || 'unnamed';
}
