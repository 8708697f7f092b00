import type { StewardHost } from './host.js';

/** When the owner is asked about a use, from the strictest: always, once for the binding, or never. */
export type SecretRule = 'every-time' | 'first-time' | 'pre-approved';

/** One place where the owner lets a secret go. */
export interface SecretBinding {
  /** A destination's kind. */
  kind: string;
  /** JSON of up to 4 KiB, which only that destination interprets. */
  target: unknown;
  /** The destination's `maxRule` takes its place when that is stricter. */
  rule: SecretRule;
}

/** What comes with a delivered value. */
export interface SecretDelivery {
  /** The id that `secrets.use` will answer with. Keep the value under it until then. */
  use: string;
  /** The plugin's host. */
  steward: StewardHost;
  /** The same object, under the name that plugins written for buddi use. */
  buddi: StewardHost;
}

/** A kind of place, inside the plugin, that the owner's secrets can be delivered to. */
export interface SecretDestination<Target = unknown> {
  /** `<plugin>.<what>`. A use of `<plugin>.account` is logged as `held`, since a connection keeps the value. */
  kind: string;
  /** The loosest rule that a binding of this kind gets. */
  maxRule: SecretRule;
  /** Whether a binding to `bound` covers a use at `asked`. Only `true` is a yes. */
  checkTarget(asked: Target, bound: Target, steward: StewardHost): boolean | Promise<boolean>;
  /** The target in a few words, for the owner's card and settings. */
  describe(target: Target): string;
  /** The only code that is handed the value. It finishes before `secrets.use` answers. */
  deliver(value: string, target: Target, delivery: SecretDelivery): void | Promise<void>;
}

/** Delivered under the id `use`; waiting on the approval card `pending`; or `refused`, with the reason. */
export type SecretUseResult = { done: true; use: string } | { pending: string } | { refused: string };

/** How a use ended. `failed` means that the destination threw, or the value could not be decrypted. */
export type SecretOutcome = 'delivered' | 'held' | 'pending' | 'refused' | 'failed';

/** A binding, and what has become of it. */
export interface SecretBindingListing extends SecretBinding {
  /** When the owner first approved a use of it, as an ISO string. */
  firstApprovedAt: string | null;
  /** Whether the plugin keeps the value for as long as a connection lives. */
  heldByPlugin: boolean;
}

/** One line of the use log. */
export interface SecretLastUse {
  /** An ISO string. */
  at: string;
  /** The destination's kind. */
  kind: string;
  /** The target that was asked for. */
  target: unknown;
  /** The agent whose call it was, or null for background work. */
  agentId: string | null;
  /** How it ended. */
  outcome: SecretOutcome;
}

/** What a plugin may know of a secret that is bound to it. */
export interface SecretListing {
  /** The name to use it by. */
  name: string;
  /** Always false: Steward keeps no one-time-password seeds. */
  totp: boolean;
  /** The plugin's own bindings, and no others. */
  bindings: SecretBindingListing[];
  /** The plugin's own latest use. */
  lastUse: SecretLastUse | null;
}

/**
 * The owner's secrets, which a plugin uses and never reads. `put`, `rename`, `rebind` and `delete` work only in
 * an `ownerOnly` tool, and only on a secret that is wholly the plugin's: every binding is to one of its kinds, or
 * to `http.url` or `http.basic` with the target `{ plugin, host }` under its own name.
 */
export interface SecretsArea {
  /** Adds a destination, as the manifest's `destinations` does. */
  registerDestination(destination: SecretDestination): void;
  /** Delivers a secret to one of the plugin's destinations. After `pending`, call again once the owner has answered. */
  use(name: string, kind: string, target: unknown): Promise<SecretUseResult>;
  /** The secrets that are bound to the plugin, by name. */
  list(): Promise<SecretListing[]>;
  /** Stores a value of up to 16,384 characters with at least one binding, or replaces both. */
  put(name: string, value: string, bindings: SecretBinding[]): Promise<void>;
  /** False when there is no such secret. */
  rename(name: string, to: string): Promise<boolean>;
  /** Replaces its bindings. False when there is no such secret. */
  rebind(name: string, bindings: SecretBinding[]): Promise<boolean>;
  /** Removes the value and its bindings. False when there is no such secret. */
  delete(name: string): Promise<boolean>;
}
