import { Inject, Injectable } from '@nestjs/common';
import { ThrottlerGuard } from '@nestjs/throttler';
import type { Request } from 'express';
import { Refusal } from '#libs/kernel';
import { Credentials } from '../auth/credentials.service.js';

export const WRITES_A_MINUTE = 60;

/** Counts for each signed-in browser or token, since behind a proxy they may all share one address. */
@Injectable()
export class PageWritesGuard extends ThrottlerGuard {
  @Inject(Credentials) private readonly credentials!: Credentials;

  protected override async getTracker(request: Request): Promise<string> {
    return this.credentials.sessionOf(request) ?? String(request.headers.authorization);
  }

  protected override throwThrottlingException(): Promise<void> {
    throw new Refusal(
      'too-many',
      `Pages can make ${WRITES_A_MINUTE} changes a minute. Wait, then try again.`,
    );
  }
}
