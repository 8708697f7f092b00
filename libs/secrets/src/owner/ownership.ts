import type { SecretBinding } from '#libs/plugin-sdk';
import { isHttpKind, pluginNamedBy } from './http-kinds.js';

type Place = Pick<SecretBinding, 'kind' | 'target'>;

/** Whether a value bound to this kind is handed to the plugin's own code. */
export function isKindOf(plugin: string, kind: string): boolean {
  return !isHttpKind(kind) && kind.startsWith(`${plugin}.`);
}

/** Whether the binding serves this plugin and no other. */
export function serves(plugin: string, { kind, target }: Place): boolean {
  return isHttpKind(kind) ? pluginNamedBy(target) === plugin : isKindOf(plugin, kind);
}

/** Whether the plugin may make and remove the binding. Only the owner binds a header. */
export function isOwnBinding(plugin: string, binding: Place): boolean {
  return binding.kind !== 'http.header' && serves(plugin, binding);
}

/** A secret that is bound to nothing is the owner's alone. */
export function isWhollyOwn(plugin: string, bindings: Place[]): boolean {
  return bindings.length > 0 && bindings.every((binding) => isOwnBinding(plugin, binding));
}
