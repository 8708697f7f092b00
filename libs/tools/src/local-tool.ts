import type { Json } from '#libs/kernel';
import type { CallFacts, ToolDefinition } from '#libs/plugin-sdk';
import { inputSchemaOf } from './input-schema.js';
import type { Tool } from './tool.js';

const DEFAULT_TIMEOUT_MS = 60_000;

/** A tool whose code runs in this process. */
export async function localTool<Context>(
  plugin: { name: string; version: string },
  definition: ToolDefinition<unknown, unknown, Context>,
  contextFor: (call: CallFacts) => Context,
): Promise<Tool> {
  const schema = await inputSchemaOf(definition.input, definition.inputSchema);
  /** A copy each time, so that a tool which changes its input cannot change what is hashed and shown. */
  const inputOf = async (args: Json): Promise<unknown> => {
    const parsed = await schema.parse(structuredClone(args));
    if (parsed.fault !== null) throw new Error(`The arguments are not valid: ${parsed.fault}`);
    return parsed.input;
  };
  return {
    name: definition.name,
    plugin: plugin.name,
    version: plugin.version,
    description: definition.description,
    tier: definition.tier,
    inputSchema: schema.jsonSchema,
    timeoutMs: definition.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    hasTierRule: definition.tierFor !== undefined,
    hasImage: definition.image !== undefined,
    reusableApproval: definition.reusableApproval ?? false,
    ownerOnly: definition.ownerOnly ?? false,
    sequential: definition.sequential ?? false,
    waitsForOwner: definition.waitsForOwner ?? false,
    untrusted: definition.untrusted ?? null,
    handler: {
      faultIn: async (args) => (await schema.parse(args)).fault,
      tierFor: async (args, call) => definition.tierFor?.(await inputOf(args), contextFor(call)),
      describe: async (args, call) => {
        const input = await inputOf(args);
        if (definition.describe) return definition.describe(input, contextFor(call));
        return { envelope: input, preview: `${definition.name} ${JSON.stringify(input, null, 2)}` };
      },
      claim: async (args, call) => definition.claim?.(await inputOf(args), contextFor(call)),
      execute: async (args, call) => definition.execute(await inputOf(args), contextFor(call)),
      image: async (output, call) => definition.image?.(output, contextFor(call)),
    },
  };
}
