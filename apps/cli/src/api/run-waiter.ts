import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Failure, isUnreachable } from '../failure.js';
import { ApiClient } from './api.client.js';
import type { ApprovalDto, RunDto } from './dtos.js';
import { route } from './route.js';

const LONG_POLL_SECONDS = 25;
const EFFECT_POLL_MS = 200;

export function isWorking({ status }: RunDto): boolean {
  return status === 'queued' || status === 'running';
}

@Injectable()
export class RunWaiter {
  constructor(private readonly api: ApiClient) {}

  /** The run once it has ended or needs the owner. */
  async atRest(id: string): Promise<RunDto> {
    try {
      for (;;) {
        const run = await this.api.get<RunDto>(route`/api/runs/${id}`, { wait: LONG_POLL_SECONDS });
        if (!isWorking(run)) return run;
      }
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      throw new Failure(
        'unreachable',
        `${error.message}\nThe run then carries on: steward runs show ${id} --wait`,
      );
    }
  }

  /** The approval once its effect is over, for better or worse. */
  async settled(id: string): Promise<ApprovalDto> {
    for (;;) {
      const approval = await this.api.get<ApprovalDto>(route`/api/approvals/${id}`);
      if (approval.state !== 'approved' && approval.state !== 'executing') return approval;
      await sleep(EFFECT_POLL_MS);
    }
  }
}
