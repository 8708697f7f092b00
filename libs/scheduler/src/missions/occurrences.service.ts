import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { newestFirst, Transactions } from '#libs/database';
import { Clock, LiveEvents, type Page, type PageRequest, Refusal } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import { Errands } from '../errands/index.js';
import { Missions } from './missions.service.js';
import { type OccurrenceReport, reportOf } from './occurrence-report.js';
import { OccurrenceStarter } from './occurrence-starter.service.js';
import { Occurrence } from './occurrence.entity.js';

/** A mission's history, as the owner reads it. */
@Injectable()
export class Occurrences {
  constructor(
    @InjectRepository(Occurrence) private readonly occurrences: Repository<Occurrence>,
    private readonly missions: Missions,
    private readonly starter: OccurrenceStarter,
    private readonly errands: Errands,
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  async list(missionId: string, page: PageRequest): Promise<Page<OccurrenceReport>> {
    await this.missions.get(missionId);
    const { items, next } = await newestFirst(this.occurrences, page, { missionId });
    return { items: await this.reportsOn(items), next };
  }

  async get(id: string): Promise<OccurrenceReport> {
    const [report] = await this.reportsOn(await this.occurrences.findBy({ id }));
    if (!report) throw new Refusal('not-found', `There is no occurrence ${id}.`);
    return report;
  }

  /** By mission. */
  async latestOf(missionIds: string[]): Promise<Map<string, OccurrenceReport>> {
    const latest = await this.occurrences
      .createQueryBuilder('occurrence')
      .where(
        `occurrence.id in (
           select (select id from steward.occurrences where mission_id = wanted order by id desc limit 1)
           from unnest(cast(:missionIds as text[])) as wanted)`,
        { missionIds },
      )
      .getMany();
    return new Map((await this.reportsOn(latest)).map((report) => [report.missionId, report]));
  }

  /** Leaves the schedule as it is, and works for a mission that is switched off. */
  async runNow(missionId: string): Promise<OccurrenceReport> {
    const obstacle = await this.starter.obstacleOf(await this.missions.get(missionId));
    if (obstacle) throw new Refusal('conflict', `The mission ${missionId} cannot run now. ${obstacle}`);
    const slot = { dueAt: this.clock.now(), whySkipped: null, coversFrom: null };
    const [occurrence] = await this.transactions.run((tx) =>
      this.starter.record(tx, missionId, [slot], true),
    );
    this.events.publish({ type: 'missions.changed' });
    return this.get(occurrence!.id);
  }

  private async reportsOn(occurrences: Occurrence[]): Promise<OccurrenceReport[]> {
    const errands = await this.errands.statusesOf(occurrences.flatMap(({ errandId }) => errandId ?? []));
    const sent = [...errands.values()].flatMap(({ notificationId }) => notificationId ?? []);
    const deliveries = await this.outbox.statesOf(sent);
    return occurrences.map((occurrence) => {
      const errand = errands.get(occurrence.errandId ?? '');
      return reportOf(occurrence, errand, deliveries.get(errand?.notificationId ?? ''));
    });
  }
}
