import { Injectable } from '@nestjs/common';
import { IsNull, LessThan, Not } from 'typeorm';
import { DueRows, type Transaction, Transactions } from '#libs/database';
import { clean, clip, Clock, Scrubber } from '#libs/kernel';
import type { Diagnosis } from '../doctor/diagnosis.js';
import { Doctor } from '../doctor/doctor.service.js';
import { ItemLedger } from '../queue/item-ledger.service.js';
import type { Item } from '../queue/item.entity.js';
import { nextStep } from './next-step.js';
import { Sighting } from './sighting.entity.js';

export const CHECK_EVERY_MS = 60_000;

const TEXT_LENGTH = 2_000;

/** A fault must be seen at two ticks. It is gone after three at which no server saw it, since each sees only its own plugins. */
const PATIENT = { isThorough: false, confirmMs: CHECK_EVERY_MS / 2, goneMs: 3 * CHECK_EVERY_MS };
const AT_ONCE = { isThorough: true, confirmMs: 0, goneMs: 0 };

/** Keeps one open item for each fault that the doctor finds. It is `proposed`, since its fix is for the owner to make. */
@Injectable()
export class Repairs {
  constructor(
    private readonly doctor: Doctor,
    private readonly ledger: ItemLedger,
    private readonly dueRows: DueRows,
    private readonly transactions: Transactions,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
  ) {}

  tick(): Promise<void> {
    return this.follow(PATIENT);
  }

  /** For an owner who has just mended something. */
  checkNow(): Promise<void> {
    return this.follow(AT_ONCE);
  }

  private async follow({ isThorough, confirmMs, goneMs }: typeof PATIENT): Promise<void> {
    const goneSince = this.clock.fromNow(-goneMs);
    for (const diagnosis of await this.doctor.examine({ isThorough })) {
      const { repair } = diagnosis;
      if (repair) await this.transactions.run((tx) => this.note(tx, { ...diagnosis, repair }, confirmMs));
    }
    const where = { firstSeenAt: Not(IsNull()), lastSeenAt: LessThan(goneSince) };
    await this.dueRows.claimEach(Sighting, { where }, (tx, sighting) => this.close(tx, sighting));
  }

  private async note(tx: Transaction, fault: Required<Diagnosis>, confirmMs: number): Promise<void> {
    const { id, itemId, firstSeenAt, now } = await this.sight(tx, this.tidy(fault.name));
    const { title, route, isTold } = fault.repair;
    const words = {
      title: this.tidy(title),
      detail: this.tidy(fault.detail),
      fix: this.tidy(fault.fix ?? ''),
      route,
    };
    const latest = itemId ? await this.ledger.lock(tx, { id: itemId }) : null;
    const step = nextStep(latest, { firstSeenAt, now, confirmMs });
    if (step === 'open') {
      const item = await this.ledger.open(tx, { kind: 'repair', phase: 'proposed', ...words }, words.detail);
      await tx.manager.update(Sighting, { id }, { itemId: item.id });
      const text = `${words.detail}\n\n${words.fix}`;
      if (!isTold) await this.ledger.tellOwner(tx, item, { kind: 'failure', title: words.title, text });
    } else if (latest && step === 'reopen') {
      await this.ledger.move(tx, latest, { phase: 'proposed', ...words }, `It is back. ${words.detail}`);
    } else if (latest && step === 'reword' && differs(latest, words)) {
      await this.ledger.reword(tx, latest, words);
    }
  }

  private async sight(
    { manager }: Transaction,
    id: string,
  ): Promise<{ id: string; itemId: string | null; firstSeenAt: Date; now: Date }> {
    const [sighting] = await manager.query(
      `insert into steward.sightings as known (id, first_seen_at, last_seen_at) values ($1, $2, $2)
       on conflict (id) do update set first_seen_at = coalesce(known.first_seen_at, $2), last_seen_at = $2
       returning id, item_id as "itemId", first_seen_at as "firstSeenAt", last_seen_at as now`,
      [id, this.clock.now()],
    );
    return sighting;
  }

  private async close(tx: Transaction, { id, itemId }: Sighting): Promise<void> {
    await tx.manager.update(Sighting, { id }, { firstSeenAt: null });
    const item = itemId ? await this.ledger.lock(tx, { id: itemId }) : null;
    if (item?.phase === 'proposed') await this.ledger.move(tx, item, { phase: 'done' }, 'The fault is gone.');
  }

  private tidy(text: string): string {
    return clip(this.scrubber.text(clean(text)), TEXT_LENGTH);
  }
}

function differs(item: Item, words: Pick<Item, 'title' | 'detail' | 'fix' | 'route'>): boolean {
  return (['title', 'detail', 'fix', 'route'] as const).some((key) => item[key] !== words[key]);
}
