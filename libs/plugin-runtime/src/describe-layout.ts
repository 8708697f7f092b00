import { z } from 'zod';
import { describeIssues, messageOf } from '#libs/kernel';
import {
  descriptorSchema,
  EDITION,
  type Fault,
  faultSchema,
  type PluginDescriptor,
  type ToolsetSkill,
} from '#libs/plugin-guest';
import type { UntrustedKind } from '#libs/plugin-sdk';
import type { PluginPackage } from './plugin-source.js';
import type { Sandbox } from './sandbox/sandbox.service.js';

const findings = z.object({
  faults: z.array(faultSchema),
  tools: z.array(z.looseObject({})),
  collections: z.unknown(),
  settingsSchema: z.unknown(),
  acceptsNoSettings: z.unknown(),
});

/** What the host read from the files itself. The plugin's process has no say in it. */
interface Declared extends Pick<PluginDescriptor, 'name' | 'version' | 'description' | 'uses' | 'network'> {
  skills: ToolsetSkill[];
  untrusted: UntrustedKind | undefined;
}

/** Imports a compiled layout plugin. The descriptor is null when there are faults. */
export async function describeLayout(
  sandbox: Sandbox,
  pkg: PluginPackage,
  { skills, untrusted, ...declared }: Declared,
): Promise<{ descriptor: PluginDescriptor | null; faults: Fault[] }> {
  try {
    const { faults, tools: found, ...config } = findings.parse(await sandbox.inspect(pkg));
    if (faults.length > 0) return { descriptor: null, faults };
    const tools = found.map((tool) => ({ ...tool, untrusted }));
    const toolset = { ...config, skills };
    return { descriptor: descriptorSchema.parse({ ...declared, edition: EDITION, tools, toolset }), faults };
  } catch (error) {
    return { descriptor: null, faults: [faultOfWhole(error)] };
  }
}

function faultOfWhole(error: unknown): Fault {
  const cause = error instanceof z.ZodError ? `${describeIssues(error)}.` : messageOf(error);
  return {
    file: 'src',
    problem: `It could not be imported. ${cause}`,
    fix: "Do the work in a tool's execute, and none at the top of a file.",
  };
}
