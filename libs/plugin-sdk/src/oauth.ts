/** Where an OAuth provider signs people in. */
export interface OAuthProvider {
  /** Its name, for the owner. */
  label: string;
  /** The page that asks for consent. */
  authorizationEndpoint: string;
  /** Where a code is exchanged for tokens. */
  tokenEndpoint: string;
  /** Query parameters to add to the consent page's address. */
  authorizeExtra: Readonly<Record<string, string>>;
  /** The hosts that its tokens may be sent to. */
  apiHosts: readonly string[];
}

/** For plugins that import it. Signing in through the host needs host API 1.28, which Steward does not offer. */
export const OAUTH_PROVIDERS: { readonly google: OAuthProvider } = {
  google: {
    label: 'Google',
    authorizationEndpoint: 'https://accounts.google.com/o/oauth2/v2/auth',
    tokenEndpoint: 'https://oauth2.googleapis.com/token',
    authorizeExtra: { access_type: 'offline', prompt: 'consent' },
    apiHosts: ['www.googleapis.com'],
  },
};

/** The tokens in a secret no longer work, and the owner must sign in again. */
export class SignInExpiredError extends Error {
  override readonly name = 'SignInExpiredError';
  /** What {@link isSignInExpired} looks for. */
  readonly code = 'sign-in-expired';
  /** The name of the secret. */
  readonly secret: string;

  constructor(secret: string, message = `The sign-in kept as "${secret}" has expired. Sign in again.`) {
    super(message);
    this.secret = secret;
  }
}

/** Goes by `code` and not the class, so it holds across copies of the SDK. */
export function isSignInExpired(error: unknown): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && error.code === 'sign-in-expired';
}

/** Whether `host` is `pattern`, or lies under a pattern such as `*.example.org`. Case is ignored. */
export function oauthHostCovered(pattern: string, host: string): boolean {
  const wanted = pattern.toLowerCase();
  const given = host.toLowerCase();
  if (!wanted.startsWith('*.')) return given === wanted;
  const suffix = wanted.slice(1);
  return given.length > suffix.length && given.endsWith(suffix);
}
