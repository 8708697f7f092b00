import { Injectable, UnauthorizedException } from '@nestjs/common';
import type { Request } from 'express';
import { Config } from '#libs/kernel';
import { ApiTokensService, SignInService } from '#libs/owner';
import { refuseCrossSite } from './cross-site.js';
import { SessionCookie } from './session-cookie.service.js';

/** Decides whether a request is the owner's. Where it came from plays no part. */
@Injectable()
export class Credentials {
  private readonly admitted = new WeakSet<Request>();

  constructor(
    private readonly tokens: ApiTokensService,
    private readonly signIn: SignInService,
    private readonly cookie: SessionCookie,
    private readonly config: Config,
  ) {}

  /** Looks the credential up each time, so a long-lived stream can notice that it was revoked. */
  async accepts(request: Request): Promise<boolean> {
    const token = bearerTokenOf(request);
    if (token) return this.tokens.accepts(token);
    const session = this.cookie.read(request);
    return session !== undefined && this.signIn.accepts(session);
  }

  /** Throws unless the request may go on. */
  async admit(request: Request): Promise<void> {
    if (this.admitted.has(request)) return;
    const hasToken = bearerTokenOf(request) !== undefined;
    if (!(await this.accepts(request))) {
      request.res?.setHeader('WWW-Authenticate', 'Bearer');
      throw new UnauthorizedException(
        hasToken
          ? 'That API token is unknown or was revoked.'
          : 'Sign in, or send an API token as "Authorization: Bearer <token>".',
      );
    }
    if (!hasToken) refuseCrossSite(request, this.config.publicUrl);
    this.admitted.add(request);
  }
}

/** Other schemes are passed over: a proxy's Basic sign-in rides along with the dashboard's cookie. */
function bearerTokenOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}
