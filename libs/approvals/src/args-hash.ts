import { hashOf, type Json } from '#libs/kernel';

/** What an approval is bound to. */
export function argsHashOf({ name, version }: { name: string; version: string }, args: Json): string {
  return hashOf({ tool: name, version, tier: 'gated', args });
}
