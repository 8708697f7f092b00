import { hashOf, type Json } from '#libs/kernel';
import type { Tool } from './tool.js';

/** What an approval is bound to. */
export function argsHashOf({ name, version }: Tool, args: Json): string {
  return hashOf({ tool: name, version, tier: 'gated', args });
}
