import { Injectable } from '@nestjs/common';
import { LiveEvents } from '#libs/kernel';
import type { Run } from '../lifecycle/run.entity.js';

/** Answers that are still being written. A crash loses them, and the step is asked again. */
@Injectable()
export class Drafts {
  private readonly texts = new Map<string, string>();

  constructor(private readonly events: LiveEvents) {}

  of(runId: string): string {
    return this.texts.get(runId) ?? '';
  }

  add({ id: runId, conversationId }: Run, text: string): void {
    const before = this.of(runId);
    this.texts.set(runId, before + text);
    this.events.publish({ type: 'run.text', conversationId, runId, offset: before.length, text });
  }

  retract({ id: runId, conversationId }: Run): void {
    if (this.texts.delete(runId)) this.events.publish({ type: 'run.retried', conversationId, runId });
  }

  drop({ id }: Run): void {
    this.texts.delete(id);
  }
}
