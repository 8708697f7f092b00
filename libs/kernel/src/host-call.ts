import type { CallFacts } from '#libs/plugin-sdk';

/** What the host knows of one call into a plugin. Every area decides by this, and never by the plugin's word. */
export interface HostCall extends CallFacts {
  /** An export or a set-up check, which may change nothing. */
  isReadOnly?: boolean;
  /** The owner's own call of an `ownerOnly` tool. */
  isOwnerOnly?: boolean;
  /** How many exports, one calling the next, have led to this call. */
  exportDepth?: number;
}

/** The part that the plugin is told. */
export function factsOfCall({
  isReadOnly: _isReadOnly,
  isOwnerOnly: _isOwnerOnly,
  exportDepth: _exportDepth,
  ...facts
}: HostCall): CallFacts {
  return facts;
}
