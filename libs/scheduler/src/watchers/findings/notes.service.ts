import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, IsNull, Not, type Repository } from 'typeorm';
import type { Transaction } from '#libs/database';
import { Outbox, Recap } from '#libs/notifications';
import { FindingEntity } from './finding.entity.js';
import { lineOf } from './result.js';

const PREVIEW_LINES = 20;
const MAX_COUNTED = 5_000;

export interface SavedNotes {
  count: number;
  /** The newest few. */
  lines: string[];
  recapAt: Date;
}

/** What `info` findings leave for the weekly recap. */
@Injectable()
export class Notes {
  constructor(
    @InjectRepository(FindingEntity) private readonly findings: Repository<FindingEntity>,
    private readonly outbox: Outbox,
    private readonly recap: Recap,
  ) {}

  /** Replaces the finding's note if that still waits. Returns the notification's id. */
  async leave(tx: Transaction, finding: FindingEntity): Promise<string> {
    const title = lineOf(finding.body);
    const note = await this.outbox.send(tx, {
      kind: 'finding',
      urgency: 'digest',
      title,
      dedupeKey: keyOf(finding),
    });
    return note.id;
  }

  async withdraw(tx: Transaction, findings: FindingEntity[]): Promise<void> {
    for (const finding of findings) if (finding.noteId) await this.outbox.withdraw(tx, keyOf(finding));
  }

  async saved(): Promise<SavedNotes> {
    const noted = await this.findings.find({
      select: { id: true, noteId: true },
      where: { severity: 'info', resolvedAt: IsNull(), noteId: Not(IsNull()) },
      order: { id: 'DESC' },
      take: MAX_COUNTED,
    });
    const states = await this.outbox.statesOf(noted.flatMap(({ noteId }) => noteId ?? []));
    const waiting = noted.filter(({ noteId }) => noteId && states.get(noteId) === 'held');
    const newest = await this.findings.find({
      where: { id: Any(waiting.slice(0, PREVIEW_LINES).map(({ id }) => id)) },
      order: { id: 'DESC' },
    });
    const { dueAt } = await this.recap.preview();
    return { count: waiting.length, lines: newest.map(({ body }) => lineOf(body)), recapAt: dueAt };
  }
}

function keyOf({ id }: FindingEntity): string {
  return `note:${id}`;
}
