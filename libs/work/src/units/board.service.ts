import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { newestFirst, Transactions } from '#libs/database';
import { clip, mapPage, type Page, type PageRequest, Refusal, Scrubber } from '#libs/kernel';
import { type RunReport, RunReports, Rooms, type RunStatus } from '#libs/runs';
import { mayServe } from './may-serve.js';
import { Settling } from './settling.service.js';
import { type UnitState, WorkUnit } from './work-unit.entity.js';

export interface BoardFilter {
  groupId?: string;
  state?: UnitState;
}

export interface BoardCard extends Omit<WorkUnit, 'readBy' | 'lastCallId'> {
  /** Of the assignee's turn on it. Null when none is under way. */
  runStatus: RunStatus | null;
  /** The approvals for which that run waits. */
  actionIds: string[];
}

/** Work units as the owner sees them, across all groups. */
@Injectable()
export class Board {
  constructor(
    @InjectRepository(WorkUnit) private readonly units: Repository<WorkUnit>,
    private readonly reports: RunReports,
    private readonly rooms: Rooms,
    private readonly settling: Settling,
    private readonly transactions: Transactions,
    private readonly scrubber: Scrubber,
  ) {}

  async list(query: PageRequest & BoardFilter): Promise<Page<BoardCard>> {
    const page = await newestFirst(this.units, query, { groupId: query.groupId, state: query.state });
    return mapPage(page, await this.cardMakerFor(page.items));
  }

  async get(reference: string): Promise<BoardCard> {
    const unit = await this.units.findOneBy({ reference: reference.toLowerCase() });
    if (!unit) throw new Refusal('not-found', `There is no work unit ${clip(reference, 20)}.`);
    return (await this.cardMakerFor([unit]))(unit);
  }

  async cancel(reference: string, reason = ''): Promise<BoardCard> {
    const { id, groupId } = await this.get(reference);
    await this.transactions.run(async (tx) => {
      await this.rooms.lock(tx, groupId);
      const unit = await tx.manager.findOneByOrFail(WorkUnit, { id });
      await this.settling.cancel(tx, unit, this.scrubber.text(reason.trim()) || null);
    });
    return this.get(reference);
  }

  private async cardMakerFor(units: WorkUnit[]): Promise<(unit: WorkUnit) => BoardCard> {
    const groupIds = new Set(units.filter(({ closure }) => !closure).map(({ groupId }) => groupId));
    const open = new Map<string, RunReport[]>();
    for (const id of groupIds) open.set(id, await this.reports.openIn(id));
    return (unit) => {
      const { readBy: _readBy, lastCallId: _lastCallId, ...shown } = unit;
      const turns = (open.get(unit.groupId) ?? []).filter(({ run }) => !unit.closure && mayServe(run, unit));
      return {
        ...shown,
        runStatus: turns[0]?.status ?? null,
        actionIds: turns.flatMap(({ actionIds }) => actionIds),
      };
    };
  }
}
