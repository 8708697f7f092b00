import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type JobContext, JobQueue } from '#libs/jobs';
import { Logger, Refusal } from '#libs/kernel';
import { Presses } from '../buttons/presses.service.js';
import { commandOf } from '../chat/command.js';
import { Commands } from '../chat/commands.service.js';
import { Replies } from '../chat/replies.service.js';
import { Talk } from '../chat/talk.service.js';
import type { StoredUpdate } from './stored-update.entity.js';
import { type Effect, HANDLE_UPDATES, type Lane, UpdateLine } from './update-line.service.js';

/** Telegram sends an album as separate messages, and nothing marks the last. */
const ALBUM_WAIT_MS = 1_000;
const MAX_ATTEMPTS = 3;
const GAVE_UP = 'Steward could not handle that message, and its log says why. Send it again.';

@Injectable()
export class UpdateWorker implements OnModuleInit {
  constructor(
    private readonly line: UpdateLine,
    private readonly talk: Talk,
    private readonly commands: Commands,
    private readonly presses: Presses,
    private readonly replies: Replies,
    private readonly jobs: JobQueue,
    private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    this.jobs.handle(HANDLE_UPDATES, ({ lane }, job) => this.drain(lane, job));
  }

  private async drain(lane: Lane, job: JobContext): Promise<void> {
    for (;;) {
      const first = await this.line.claimNext(lane, job.id);
      if (!first) return;
      const updates = await this.withAlbum(first);
      try {
        if (first.attempts > MAX_ATTEMPTS) throw new Error('Each attempt at it was cut off.');
        await this.line.finish(updates, await this.effectOf(first, updates, job.outOfTime));
      } catch (error) {
        const apology = this.apologyFor(error, first, job);
        await this.line.finish(updates, (tx) => this.replies.say(tx, apology));
      }
    }
  }

  private async withAlbum(first: StoredUpdate): Promise<StoredUpdate[]> {
    if (!first.album) return [first];
    await sleep(ALBUM_WAIT_MS);
    return this.line.inAlbum(first.album);
  }

  private async effectOf(first: StoredUpdate, updates: StoredUpdate[], signal: AbortSignal): Promise<Effect> {
    const { message, callback_query: press } = first.content ?? {};
    if (press) return this.presses.answer(press);
    const command = message && commandOf(message);
    if (command) return (tx, bot) => this.commands.obey(tx, bot, command, first);
    const messages = updates.flatMap(({ content }) => content?.message ?? []);
    return this.talk.hear(messages, signal);
  }

  /** A defect is thrown on, for the job to be tried again, but may not hold up the line for ever. */
  private apologyFor(error: unknown, { attempts }: StoredUpdate, job: JobContext): string {
    job.outOfTime.throwIfAborted();
    if (error instanceof Refusal) return error.message;
    if (attempts < MAX_ATTEMPTS) throw error;
    this.logger.error('A Telegram update could not be handled', { err: error });
    return GAVE_UP;
  }
}
