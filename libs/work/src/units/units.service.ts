import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, Like, Repository } from 'typeorm';
import type { Transaction } from '#libs/database';
import { clip, Clock, LiveEvents, Refusal } from '#libs/kernel';
import type { Locked } from '#libs/runs';
import { WorkUnit } from './work-unit.entity.js';

/** No two of them look alike, and without vowels they spell no word. */
const REFERENCE_SIGNS = 'bcdfghjkmnpqrstvwxz23456789';
const REFERENCE_LENGTH = 8;
const START_OF_REFERENCE = /^[a-z0-9]{1,8}$/;

type NewUnit = Omit<
  WorkUnit,
  | 'reports'
  | 'readBy'
  | 'lastCallId'
  | 'verdict'
  | 'closure'
  | 'continuedBy'
  | 'state'
  | 'createdAt'
  | 'updatedAt'
>;

export function newReference(): string {
  const sign = (): string => REFERENCE_SIGNS.charAt(randomInt(REFERENCE_SIGNS.length));
  return Array.from({ length: REFERENCE_LENGTH }, sign).join('');
}

/** The rows of work units. Whoever writes holds the group's lock. */
@Injectable()
export class Units {
  constructor(
    @InjectRepository(WorkUnit) private readonly units: Repository<WorkUnit>,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  /** The one unit, of those that the agent created or was assigned in the group, whose reference starts so. */
  async reachable(
    groupId: string,
    agentId: string,
    start: string,
    tx?: Transaction,
  ): Promise<WorkUnit | null> {
    if (!START_OF_REFERENCE.test(start)) return null;
    const within = { groupId, reference: Like(`${start}%`) };
    const [unit = null, another] = await (tx ?? this.units).manager.find(WorkUnit, {
      where: [
        { ...within, creatorId: agentId },
        { ...within, assigneeId: agentId },
      ],
      take: 2,
    });
    return another ? null : unit;
  }

  async namedBy({ tx, run }: Locked, reference: string): Promise<WorkUnit> {
    const unit = await this.reachable(run.conversationId, run.agentId, reference, tx);
    if (unit) return unit;
    throw new Refusal(
      'not-found',
      `No single work unit of yours in this group has the reference ${clip(reference, 20)}.`,
    );
  }

  find({ manager }: Transaction, id: string): Promise<WorkUnit | null> {
    return manager.findOneBy(WorkUnit, { id });
  }

  servedBy(runId: string): Promise<WorkUnit | null> {
    return this.units.findOneBy({ runId });
  }

  openIn({ manager }: Transaction, groupId: string): Promise<WorkUnit[]> {
    return manager.find(WorkUnit, { where: { groupId, closure: IsNull() }, order: { id: 'ASC' } });
  }

  async countOpen(groupIds: string[]): Promise<Map<string, number>> {
    const rows: { id: string; open: number }[] = await this.units.query(
      `select group_id as id, count(*)::int as open from steward.work_units
       where group_id = any($1) and closure is null group by group_id`,
      [groupIds],
    );
    return new Map(rows.map(({ id, open }) => [id, open]));
  }

  async add(tx: Transaction, unit: NewUnit): Promise<void> {
    const now = this.clock.now();
    await tx.manager.insert(WorkUnit, {
      ...unit,
      state: 'assigned',
      reports: [],
      createdAt: now,
      updatedAt: now,
    });
    this.announce(tx);
  }

  async change(tx: Transaction, { id }: WorkUnit, change: Partial<WorkUnit>): Promise<void> {
    await tx.manager.update(WorkUnit, { id }, { ...change, updatedAt: this.clock.now() });
    this.announce(tx);
  }

  async markRead({ tx, run }: Locked, { id }: WorkUnit): Promise<void> {
    await tx.manager.update(WorkUnit, { id, creatorId: run.agentId }, { readBy: run.id });
  }

  private announce(tx: Transaction): void {
    tx.afterCommit(() => this.events.publish({ type: 'work.changed' }));
  }
}
