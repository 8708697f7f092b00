import { descriptorSchema, EDITION, type PluginDescriptor } from '#libs/plugin-guest';
import type { HookManifest } from './manifest.js';

/** So that a hook is stopped by its own timeout, with its own reason, before the gate gives up on it. */
const GATE_MARGIN_SECONDS = 5;

/** Of a manifest that has no faults. */
export function descriptorOfHooks(manifest: HookManifest): PluginDescriptor {
  const { name, version, description, author, network, hookSet, callables } = manifest;
  const tools = callables.map((callable) => ({
    name: `${name}.${callable.id}`,
    description: callable.description,
    tier: 'gated',
    inputSchema: callable.inputSchema,
    timeoutMs: (callable.timeoutSeconds + GATE_MARGIN_SECONDS) * 1_000,
  }));
  const uses = usesOf(manifest);
  const identity = { edition: EDITION, name, version, description, author };
  return descriptorSchema.parse({ ...identity, uses, network, tools, hookSet });
}

export function usesOf({ hookSet }: HookManifest): PluginDescriptor['uses'] {
  return hookSet.permissions.includes('network') ? ['http'] : [];
}
