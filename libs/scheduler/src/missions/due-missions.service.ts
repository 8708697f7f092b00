import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, In, IsNull, LessThanOrEqual, MoreThan, Not } from 'typeorm';
import { DueRows, type Transaction } from '#libs/database';
import { Clock, LiveEvents } from '#libs/kernel';
import { ProfileService } from '#libs/owner';
import { slotsOwed } from './misfire.js';
import { Mission } from './mission.entity.js';
import { Missions } from './missions.service.js';
import { OccurrenceStarter } from './occurrence-starter.service.js';
import { PluginMissions } from './plugin-missions.service.js';

/** Turns due slots into occurrences. What was missed is worked out from `nextAt`, and never from a timer. */
@Injectable()
export class DueMissions {
  private followedZone: string | undefined;

  constructor(
    private readonly due: DueRows,
    private readonly missions: Missions,
    private readonly plugins: PluginMissions,
    private readonly starter: OccurrenceStarter,
    private readonly profiles: ProfileService,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  async tick(): Promise<void> {
    await this.followOwnersZone();
    await this.resumeWithPlugins();
    const now = this.clock.now();
    await this.claimEach({ nextAt: LessThanOrEqual(now) }, (tx, mission) => this.settle(tx, mission, now));
  }

  private async settle(tx: Transaction, mission: Mission, now: Date): Promise<void> {
    const { id, nextAt } = mission;
    const whyPaused = this.plugins.whyPaused(mission);
    if (whyPaused) {
      await this.starter.record(tx, id, [{ dueAt: nextAt ?? now, whySkipped: whyPaused, coversFrom: null }]);
      await tx.manager.update(Mission, { id }, { nextAt: null });
      return;
    }
    const timetable = this.missions.timetableOf(mission);
    await this.starter.record(tx, id, slotsOwed(mission, timetable, nextAt ?? now, now));
    await tx.manager.update(Mission, { id }, { nextAt: timetable.after(now), nextAtZone: timetable.zone });
  }

  /** A slot that is already due is left for this tick to run. */
  private async followOwnersZone(): Promise<void> {
    const { timezone } = this.profiles.current();
    if (timezone === this.followedZone) return;
    await this.restart({ timezone: IsNull(), nextAtZone: Not(timezone), nextAt: MoreThan(this.clock.now()) });
    this.followedZone = timezone;
  }

  private resumeWithPlugins(): Promise<void> {
    return this.restart({ isEnabled: true, nextAt: IsNull(), plugin: In([...this.plugins.serving.keys()]) });
  }

  private restart(where: FindOptionsWhere<Mission>): Promise<void> {
    return this.claimEach(where, ({ manager }, mission) =>
      manager.update(Mission, { id: mission.id }, this.missions.scheduleFromNow(mission)),
    );
  }

  private async claimEach(
    where: FindOptionsWhere<Mission>,
    work: (tx: Transaction, mission: Mission) => Promise<unknown>,
  ): Promise<void> {
    const claimed = await this.due.claimEach(Mission, { where, order: { nextAt: 'ASC' } }, work);
    if (claimed > 0) this.events.publish({ type: 'missions.changed' });
  }
}
