/** The protocol that a model account speaks. */
export type ProviderKind = 'anthropic' | 'openai' | 'google' | 'openai-compatible';

/** A model account, without its key. */
export interface ProviderAccountListing {
  /** The account's name. */
  id: string;
  /** What to call it on a page. */
  label: string;
  /** Its protocol. */
  kind: ProviderKind;
  /** Always true: an account that is not wanted is removed. */
  enabled: boolean;
  /** Whether it has a key, or needs none. */
  configured: boolean;
  /** The model of agents that name none. */
  defaultModel: string;
  /** Where its requests go. */
  baseUrl?: string;
}

/** All that it takes to call a model. Calls made with it are outside Steward's budget. */
export interface ResolvedProvider {
  /** The protocol. */
  kind: ProviderKind;
  /** Where requests go. The plugin must declare this host, or be allowed it. */
  baseUrl: string;
  /** `none` for a server that takes no key. */
  credentialKind: 'api-key' | 'none';
  /** The key in the clear, or an empty string. */
  secret: string;
  /** The model that was asked for, or else the account's own. */
  model: string;
}

/** A picture for the model to work from. */
export interface CodexImageReference {
  /** The file's content. */
  bytes: Buffer;
  /** PNG, JPEG, WebP or GIF. */
  mime: string;
}

/** What to draw. */
export interface CodexImageRequest {
  /** Up to 32,000 characters. */
  prompt: string;
  /** Up to 16. */
  references?: CodexImageReference[];
  /** In pixels. The provider picks unless set. */
  size?: '1024x1024' | '1024x1536' | '1536x1024';
  /** The model that calls the image tool. The account's own unless set. */
  model?: string;
  /** Ends the request early. */
  signal?: AbortSignal;
}

/** A picture that was drawn. */
export interface CodexImage {
  /** The file's content. */
  bytes: Buffer;
  /** Its type. */
  mime: string;
  /** The prompt as the model reworded it. */
  revisedPrompt?: string;
}

/** The owner's model accounts. All can be listed, and only those that the owner bound to the plugin can be used. */
export interface AccountsArea {
  /** Every account. */
  list(): ProviderAccountListing[];
  /** The address and key of a bound account. */
  resolve(id: string, model?: string, signal?: AbortSignal): Promise<ResolvedProvider>;
  /** Draws one picture with the image tool of a bound OpenAI account. It counts against the daily budget. */
  generateCodexImage(id: string, request: CodexImageRequest): Promise<CodexImage>;
  /**
   * Always refuses.
   * @deprecated Steward has no Codex profiles. Use `generateCodexImage` or `resolve`.
   */
  withCodexProfile<T>(id: string, use: (profile: never) => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** Lets the plugin use the account. Works only in an `ownerOnly` tool. */
  bind(id: string): Promise<void>;
}
