import { Injectable } from '@nestjs/common';
import type { UntrustedSource } from '#libs/plugin-sdk';
import { UntrustedMarks } from '../conversations/untrusted-marks.service.js';
import { Run } from '../lifecycle/run.entity.js';
import { modelSignalOf, type Turn } from '../loop/turn.js';

export interface Prelude {
  /** For the end of the system prompt. */
  text: string;
  untrusted: UntrustedSource[];
}

/** It never rejects. */
type Composer = (run: Run, signal: AbortSignal) => Promise<Prelude | null>;

/** What is worked out once for a message of the owner's. It is stored, so every step of the run reads the same. */
@Injectable()
export class Preludes {
  private compose: Composer | undefined;

  constructor(private readonly marks: UntrustedMarks) {}

  composeWith(composer: Composer): void {
    this.compose = composer;
  }

  async prepare(turn: Turn): Promise<void> {
    const { lease, isAttended } = turn;
    if (!this.compose || !isAttended || lease.run.steps > 0 || lease.run.prelude !== null) return;
    const signal = modelSignalOf(turn);
    const prelude = await this.compose(lease.run, signal);
    signal.throwIfAborted();
    if (!prelude) return;
    await lease.write(async ({ tx, conversation, run }) => {
      await this.marks.add(tx, conversation, prelude.untrusted);
      await tx.manager.update(Run, { id: run.id }, { prelude: prelude.text });
      run.prelude = prelude.text;
    });
  }
}
