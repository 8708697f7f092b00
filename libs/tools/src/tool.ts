import type { Json } from '#libs/kernel';
import type { CallFacts, Tier, UntrustedKind } from '#libs/plugin-sdk';

/** A tool of any plugin format, as the host sees it: plain data, and a handler that may be in another process. */
export interface Tool {
  name: string;
  plugin: string;
  version: string;
  description: string;
  tier: Tier;
  inputSchema: Record<string, unknown>;
  timeoutMs: number;
  hasTierRule: boolean;
  hasImage: boolean;
  reusableApproval: boolean;
  ownerOnly: boolean;
  sequential: boolean;
  waitsForOwner: boolean;
  untrusted: UntrustedKind | null;
  handler: ToolHandler;
}

/** Arguments go in as the caller gave them. What comes back is a plugin's word, so the host checks it. */
export interface ToolHandler {
  /** What is wrong with the arguments, or null. */
  faultIn(args: Json): Promise<string | null>;
  tierFor(args: Json, call: CallFacts): Promise<unknown>;
  describe(args: Json, call: CallFacts): Promise<unknown>;
  claim(args: Json, call: CallFacts): Promise<void>;
  execute(args: Json, call: CallFacts): Promise<unknown>;
  image(output: Json, call: CallFacts): Promise<unknown>;
}
