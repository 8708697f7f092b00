import { Injectable } from '@nestjs/common';
import { Config } from '#libs/kernel';
import { CredentialStore } from './credential.store.js';
import { ScreenLock } from './lock/screen-lock.service.js';

export interface SignInLink {
  url: string;
  expiresAt: Date | null;
}

export type Standing = 'open' | 'locked' | 'unknown';

/** How a browser gets in: a link that works once is exchanged for a session. */
@Injectable()
export class SignInService {
  constructor(
    private readonly store: CredentialStore,
    private readonly lock: ScreenLock,
    private readonly config: Config,
  ) {}

  /**
   * The secret is in the fragment, which no request carries: a link preview cannot spend it, and a proxy
   * cannot log it. STEWARD_PUBLIC_URL, when set, replaces `baseUrl`.
   */
  async createLink(baseUrl: string): Promise<SignInLink> {
    const { row, secret } = await this.store.issue('link');
    const url = new URL(`/#/sign-in/${secret}`, this.config.publicUrl ?? baseUrl);
    return { url: url.href, expiresAt: row.expiresAt };
  }

  /** The secret of a new session, or undefined when the link is unknown, used or expired. */
  async exchange(linkSecret: string): Promise<string | undefined> {
    if (!(await this.store.spend('link', linkSecret))) return undefined;
    const { secret } = await this.store.issue('session', { locksAt: await this.lock.idleDeadline() });
    return secret;
  }

  async standingOf(sessionSecret: string): Promise<Standing> {
    const session = await this.store.use('session', sessionSecret);
    if (!session) return 'unknown';
    return this.lock.holds(session) ? 'locked' : 'open';
  }

  async signOut(sessionSecret: string): Promise<void> {
    await this.store.spend('session', sessionSecret);
  }

  /** Links go first, so that none becomes a session in between. */
  async signOutEverywhere(): Promise<void> {
    await this.store.revokeAll('link');
    await this.store.revokeAll('session');
  }
}
