import { Injectable } from '@nestjs/common';
import { Any, IsNull, Not, type QueryDeepPartialEntity } from 'typeorm';
import type { Transaction } from '#libs/database';
import { Clock, hashOf, LiveEvents, toJson } from '#libs/kernel';
import type { Watcher } from '../watcher.js';
import { FindingEntity } from './finding.entity.js';
import { mutedBy, MuteEntity } from './mute.entity.js';
import { Notes } from './notes.service.js';
import { type Change, reconcile } from './reconcile.js';
import type { RunResult } from './result.js';
import { Waker } from './waker.service.js';

const ROWS_PER_STATEMENT = 500;

/** Stores what a sentinel found, in the transaction that holds its line of the ledger. */
@Injectable()
export class FindingsRecorder {
  constructor(
    private readonly notes: Notes,
    private readonly waker: Waker,
    private readonly clock: Clock,
    private readonly events: LiveEvents,
  ) {}

  async record(tx: Transaction, watcher: Watcher, result: RunResult): Promise<void> {
    const { id: watcherId, coalesce } = watcher;
    const now = this.clock.now();
    const known = await tx.manager.find(FindingEntity, {
      where: [
        { watcherId, resolvedAt: IsNull() },
        { watcherId, wakeAt: Not(IsNull()) },
        { watcherId, key: Any(result.findings.map(({ key }) => key)) },
      ],
      order: { id: 'ASC' },
      lock: { mode: 'pessimistic_write' },
    });
    const isMuted = mutedBy(await tx.manager.findBy(MuteEntity, { watcherId }));
    const changes = reconcile(known, result, { watcherId, coalesce, now, isMuted });

    const seen = changes.filter(({ before, after }) => before !== after && !after.resolvedAt);
    const ids = seen.map(({ after }) => after.id);
    if (ids.length > 0) await tx.manager.update(FindingEntity, { id: Any(ids) }, { lastSeenAt: now });

    const rows: FindingEntity[] = [];
    for (const change of changes.filter(isNews)) rows.push(await this.withNote(tx, change));
    if (rows.length === 0) return;
    await this.store(tx, rows);
    await this.waker.wakeFor(tx, watcher);
    tx.afterCommit(() => this.events.publish({ type: 'findings.changed' }));
  }

  /** A note that has not been read out yet follows its finding: it is withdrawn, or replaced by the newer one. */
  private async withNote(tx: Transaction, { after, voice }: Change): Promise<FindingEntity> {
    if (voice === 'none' && !after.resolvedAt) return after;
    if (voice === 'note') return { ...after, noteId: await this.notes.leave(tx, after) };
    await this.notes.withdraw(tx, [after]);
    return { ...after, noteId: null };
  }

  private async store({ manager }: Transaction, rows: FindingEntity[]): Promise<void> {
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      const some = rows.slice(start, start + ROWS_PER_STATEMENT) as QueryDeepPartialEntity<FindingEntity>[];
      await manager.upsert(FindingEntity, some, ['id']);
    }
  }
}

function isNews({ before, after, voice }: Change): boolean {
  if (before === after) return false;
  if (!before || voice !== 'none') return true;
  return hashOf(toJson(before)) !== hashOf(toJson({ ...after, lastSeenAt: before.lastSeenAt }));
}
