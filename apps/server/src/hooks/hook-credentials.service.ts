import { Injectable, UnauthorizedException } from '@nestjs/common';
import type { Request } from 'express';
import { type Caller, HookTokens } from '#libs/hooks';
import { bearerTokenOf } from '../auth/credentials.service.js';

/** Decides which run of a hook a request comes from. The owner's credentials count for nothing here. */
@Injectable()
export class HookCredentials {
  private readonly callers = new WeakMap<Request, Caller>();

  constructor(private readonly tokens: HookTokens) {}

  /** Throws unless the request may go on. */
  async admit(request: Request): Promise<Caller> {
    const token = bearerTokenOf(request);
    const caller = this.callers.get(request) ?? (token && (await this.tokens.use(token)));
    if (!caller) {
      request.res?.setHeader('WWW-Authenticate', 'Bearer');
      throw new UnauthorizedException("This route takes a hook's own token, and only while that hook runs.");
    }
    this.callers.set(request, caller);
    return caller;
  }
}
