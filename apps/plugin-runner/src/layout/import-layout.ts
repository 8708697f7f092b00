import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { PluginConfig, PluginTool } from '#libs/layout-sdk';
import {
  type CompiledFile,
  type Fault,
  type GuestManifest,
  GuestTool,
  INDEX_FORMAT,
  jsonSchemaOf,
  type LayoutFindings,
  type LayoutIndex,
} from '#libs/plugin-guest';
import type { Launch } from '#libs/plugin-wire';
import { adaptTool } from './adapt-tool.js';
import { configFlaws } from './config-rules.js';
import { type Flaw, importFault } from './flaws.js';
import { provideModules } from './provided-modules.js';
import { toolFlaws } from './tool-rules.js';

const NO_CONFIG: PluginConfig = { settings: undefined, storage: {} };

/** Imports every file, whatever is wrong with another. The manifest is whole only when there are no faults. */
export async function importLayout({
  entry,
}: Launch): Promise<{ manifest: GuestManifest; findings: LayoutFindings }> {
  provideModules();
  const index: LayoutIndex = JSON.parse(await readFile(entry, 'utf8'));
  if (index.format !== INDEX_FORMAT) {
    throw new Error(
      'It was compiled by another version of Steward. Install it again with: steward plugins install. Its data stays.',
    );
  }
  const faults: Fault[] = [];

  async function defaultOf<T>(
    { file, module }: CompiledFile,
    flawsOf: (exported: unknown) => Flaw[],
  ): Promise<T | null> {
    try {
      const { default: exported } = await import(new URL(module, pathToFileURL(entry)).href);
      const flaws = flawsOf(exported);
      faults.push(...flaws.map((flaw) => ({ file, ...flaw })));
      return flaws.length === 0 ? exported : null;
    } catch (error) {
      faults.push(importFault(file, error));
      return null;
    }
  }

  const config = {
    ...NO_CONFIG,
    ...(index.config && (await defaultOf<PluginConfig>(index.config, configFlaws))),
  };
  const tools = [];
  for (const compiled of index.tools) {
    const tool = await defaultOf<PluginTool>(compiled, toolFlaws);
    if (tool) tools.push(adaptTool(`${index.name}.${compiled.name}`, tool, config));
  }

  const { settings, storage } = config;
  return {
    // The host takes the version from package.json, and asks for none here.
    manifest: { name: index.name, version: '0', tools, settings },
    findings: {
      faults,
      tools: tools.map((tool) => new GuestTool(tool).descriptor),
      collections: Object.keys(storage),
      settingsSchema: settings ? jsonSchemaOf(settings) : null,
    },
  };
}
