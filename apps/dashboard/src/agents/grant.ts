import { canReachFamily, resolveGrant } from '#libs/grants';

export function covers(entry: string, tool: string): boolean {
  return resolveGrant([entry], [tool]).tools.length > 0;
}

/** Whether the grant could match a tool of the plugin, installed now or later. */
export function canReach(grant: string[], plugin: string): boolean {
  return grant.some((entry) => canReachFamily(entry, plugin));
}
