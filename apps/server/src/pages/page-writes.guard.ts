import { Injectable } from '@nestjs/common';
import { ThrottlerGuard } from '@nestjs/throttler';
import type { Request } from 'express';
import { Refusal } from '#libs/kernel';

export const WRITES_A_MINUTE = 60;

/** Counts for each signed-in browser or token, since behind a proxy they may all share one address. */
@Injectable()
export class PageWritesGuard extends ThrottlerGuard {
  protected override async getTracker({ headers }: Request): Promise<string> {
    return headers.authorization ?? headers.cookie ?? '';
  }

  protected override throwThrottlingException(): Promise<void> {
    throw new Refusal(
      'too-many',
      `Pages can make ${WRITES_A_MINUTE} changes a minute. Wait, then try again.`,
    );
  }
}
