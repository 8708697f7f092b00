import type { MemoryArea } from './memory.js';
import type { CallFacts } from './tool.js';

/** Everything a plugin reaches beyond its arguments. Each area sees only what belongs to that plugin. */
export interface StewardHost {
  /** The host API version, as `major.minor`. */
  readonly version: string;
  /** The plugin's own name. */
  readonly plugin: string;
  /** Writes a line to the server's log. */
  log(line: string): void;
  /** Replaces each stored secret in the text with `‹secret:NAME›`. */
  scrub(text: string): string;
  readonly owner: OwnerArea;
  readonly clock: ClockArea;
  readonly dir: DirArea;
  readonly approvals: ApprovalsArea;
  /** Present when `uses` has `memory`. */
  readonly memory?: MemoryArea;
}

/** The person this installation belongs to. */
export interface OwnerArea {
  readonly id: string;
  /** An IANA zone. */
  readonly timezone: string;
  /** Folders that no plugin may write to. */
  readonly protectedPaths: readonly string[];
  /** The id of the first agent that holds the role. */
  agentForRole(role: string): string | undefined;
  hasAgent(id: string): boolean;
  /** The language the owner wants answers in, as a tag such as `pt-BR`. */
  language(): Promise<string | undefined>;
}

/** Use it in place of the wall clock. */
export interface ClockArea {
  now(): Date;
  /** The date where the owner is, as `YYYY-MM-DD`. */
  today(): string;
}

/** The plugin's own folder. */
export interface DirArea {
  /** Absolute. The folder is created when this is first read. */
  readonly path: string;
}

/** The life of a gated call. `unknown` means it was dispatched and may or may not have happened. */
export type ApprovalState =
  | 'pending'
  | 'approved'
  | 'rejected'
  | 'expired'
  | 'executing'
  | 'succeeded'
  | 'failed'
  | 'refused'
  | 'unknown';

/** The owner's lasting yes to one agent using one tool, in one conversation or in all. */
export interface ToolPermission {
  id: string;
  tool: string;
  agentId: string;
  conversationId: string | null;
}

/** One approval card and what became of it. */
export interface ConversationDecision {
  envelope: unknown;
  state: ApprovalState;
  choices?: Readonly<Record<string, string>>;
}

/** The owner's decisions about the plugin's own tools. Asking about another plugin's tool throws. */
export interface ApprovalsArea {
  /** Throws unless `envelope` is the one that the owner approved for this call. */
  assert(ctx: CallFacts, envelope: unknown): void;
  /** The standing permission that would answer for the tool on this call. */
  standing(tool: string): Promise<ToolPermission | null>;
  approvedInConversation(tool: string, conversationId: string): Promise<boolean>;
  /** The tool's latest 500 cards in the conversation, oldest first. */
  decisionsInConversation(tool: string, conversationId: string): Promise<ConversationDecision[]>;
}
