/** The protocols that Steward speaks. */
export const PROVIDERS = ['anthropic', 'openai', 'google', 'openai-compatible'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const ACCOUNT_NAME = /^[a-z0-9][a-z0-9._-]{0,39}$/;

/** The name of the account that STEWARD_MODEL_URL makes. */
export const ENVIRONMENT_ACCOUNT = 'environment';

/** Dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  /** For input read from the provider's cache. Unless given, it costs as much as other input. */
  cachedInput?: number | null;
}

export interface Account {
  name: string;
  provider: Provider;
  baseUrl: string;
  /** Used by agents that name no model. */
  model: string;
  /** The key's id in the vault. */
  keyId: string | null;
  hasKey: boolean;
  /** The owner's price for every model of this account, in place of the published ones. */
  price: Price | null;
  isDefault: boolean;
  source: 'stored' | 'environment';
}

/** Where a request goes, and the key that it carries. */
export interface Endpoint {
  provider: Provider;
  baseUrl: string;
  key: string | undefined;
}

export function unreadableKey(account: string): string {
  return `The key of the account "${account}" cannot be decrypted. Restore vault.key in Steward's home, or enter the key again.`;
}
