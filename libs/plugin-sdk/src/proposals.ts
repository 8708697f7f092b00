import type { DbArea, DbTransaction } from './db.js';
import type { StewardHost } from './host.js';
import type { CallFacts, UntrustedSource } from './tool.js';

/** A rule that a plugin would like to follow from now on. As JSON it may fill 64 KiB. */
export interface PolicyInput {
  /** What the rule applies to, in the plugin's own terms. */
  matcher: Record<string, unknown>;
  /** What it does there. */
  action: string;
  /** Whatever else the action needs. */
  params?: Record<string, unknown>;
  /** The past decisions that suggest it. */
  verdicts?: unknown[];
  /** The reason, in a sentence for the owner. */
  why: string;
  /** Other people's text that it was learned from. Any entry marks the card. */
  sources?: unknown[];
  /** The sort of rule, by which cards are grouped and the track record is kept. The action, unless given. */
  kind?: string;
  /** The heading of that group. */
  kindLabel?: string;
}

/** A rule as it was proposed. */
export interface PolicyPayload extends Required<PolicyInput> {
  /** The plugin that proposed it. */
  plugin: string;
}

/** A proposal waits as `open` until it is decided. */
export type ProposalState = 'open' | 'kept' | 'discarded';

/** Where a proposal came from, as Steward saw it. */
export interface ProposalProvenance {
  /** The agent whose call noticed it. */
  agentId: string | null;
  /** That call's conversation. */
  conversationId: string | null;
  /** That call's run. */
  runId: string | null;
  /** The tools that had put other people's text in view. */
  sources: UntrustedSource[];
}

/** A card in Settings → Proposals. */
export interface Proposal {
  /** What `keepItself` and `takeBack` take. */
  id: string;
  /** A plugin proposes only policies. */
  kind: 'policy';
  /** The rule. */
  payload: PolicyPayload;
  /** Where it came from. */
  provenance: ProposalProvenance;
  /** Whether other people's text may have shaped it. */
  untrusted: boolean;
  /** Where it stands. */
  state: ProposalState;
  /** An ISO instant. */
  createdAt: string;
  /** An ISO instant, once it is decided. */
  decidedAt: string | null;
  /** `auto` when the plugin kept it itself. */
  decidedBy: 'owner' | 'auto' | null;
  /** Why it was discarded, when a reason was given. */
  reason: string | null;
}

/** A rule is not proposed again while it is open or kept, nor for 90 days after the owner discarded it. */
export type CreateProposalResult =
  | { ok: true; proposal: Proposal }
  | { ok: false; reason: 'duplicate' | 'discarded'; message: string; existing: Proposal };

/** What the owner has made of a plugin's rules of one kind. Those that it kept itself do not count. */
export interface TrackRecord {
  /** How many the owner has kept since they last discarded one. */
  kept: number;
  /** How many they have discarded or taken back. */
  discarded: number;
  /** True once `kept` is five. */
  trusted: boolean;
}

/** The plugin's own proposals. A change made `within` a transaction commits or vanishes with it. */
export interface ProposalsArea {
  /** Pass the call's context to record its agent, conversation and run, or null to record none. */
  proposePolicy(
    ctx: CallFacts | null,
    input: PolicyInput,
    within?: DbTransaction,
    options?: { announce?: boolean },
  ): Promise<CreateProposalResult>;
  /** How many are waiting for the owner. There can be 500. */
  countOpen(): Promise<number>;
  /** Those that are waiting, oldest first. */
  listOpen(): Promise<Proposal[]>;
  /** Records that the plugin applied an open rule without asking. Null when it has no such open rule. */
  keepItself(id: string, within?: DbTransaction): Promise<Proposal | null>;
  /** The owner's record with one kind of rule. */
  trackRecord(kind: string): Promise<TrackRecord>;
  /** Records that the owner undid a kept rule through the plugin. Null when it has no such kept rule. */
  takeBack(id: string, options?: { reason?: string; within?: DbTransaction }): Promise<Proposal | null>;
}

/** What a `PolicyHandler` is handed. */
export interface PolicyContext {
  /** The plugin's host. */
  steward: StewardHost;
  /** The same host, under its other name. */
  buddi: StewardHost;
  /** The same as `steward.db`. */
  db: DbArea;
  /** When the call began. */
  now: Date;
}

/** Answer `ok: false`, or throw, to leave the card as it was. The owner reads `note`. */
export interface PolicyOutcome {
  /** Whether it was done. */
  ok: boolean;
  /** What was done, or why not. */
  note?: string;
}

/** How the owner's decisions reach the plugin. After a crash a method may be called again for the same card. */
export interface PolicyHandler {
  /** The owner kept the rule: start to follow it. */
  apply(proposal: Proposal, ctx: PolicyContext): Promise<PolicyOutcome | void>;
  /** The owner took a kept rule back: stop following it. */
  revoke?(proposal: Proposal, ctx: PolicyContext): Promise<PolicyOutcome | void>;
  /** Runs at every load, to hand over suggestions that the plugin used to hold itself. */
  adopt?(ctx: PolicyContext): Promise<unknown>;
  /** How many times the kept rules have acted since then. */
  applied?(ctx: PolicyContext, since: Date): Promise<number>;
}
