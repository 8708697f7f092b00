import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type EntityManager, Repository } from 'typeorm';
import { Transactions } from '#libs/database';
import { clean, clip, LiveEvents, Refusal } from '#libs/kernel';
import type { OwnerPlace } from '#libs/plugin-sdk';
import { PlaceEntity } from './place.entity.js';
import { checkedZone } from './zone.js';

const MAX_PLACES = 50;
const FIRST_LABELS = ['home', 'work'];

export interface PlaceDraft {
  label: string;
  address?: string | null;
  name?: string | null;
  latitude: number;
  longitude: number;
  timezone?: string | null;
}

@Injectable()
export class PlacesService {
  constructor(
    @InjectRepository(PlaceEntity) private readonly places: Repository<PlaceEntity>,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
  ) {}

  /** Home, then Work, then the rest as they were added. */
  async list(): Promise<OwnerPlace[]> {
    const rows = await this.places.find({ order: { position: 'ASC' } });
    return rows.toSorted((a, b) => rankOf(a) - rankOf(b)).map(placeOf);
  }

  add(draft: PlaceDraft): Promise<OwnerPlace> {
    return this.change(async (manager, all) => {
      if (all.length >= MAX_PLACES)
        throw new Refusal('too-many', `There can be at most ${MAX_PLACES} places.`);
      const fields = checked(draft, all);
      const place = { ...fields, id: freeId(fields.label, all) };
      await manager.insert(PlaceEntity, place);
      return placeOf(place);
    });
  }

  /** A field that is absent stays as it is. */
  update(id: string, changes: Partial<PlaceDraft>): Promise<OwnerPlace> {
    return this.change(async (manager, all) => {
      const before = found(all, id);
      const given = Object.entries(changes).filter(([, value]) => value !== undefined);
      const others = all.filter((place) => place !== before);
      const fields = checked({ ...placeOf(before), name: before.name, ...Object.fromEntries(given) }, others);
      await manager.update(PlaceEntity, { id }, fields);
      return placeOf({ ...fields, id });
    });
  }

  async remove(id: string): Promise<void> {
    await this.change((manager, all) => manager.delete(PlaceEntity, { id: found(all, id).id }));
  }

  private change<T>(work: (manager: EntityManager, all: PlaceEntity[]) => Promise<T>): Promise<T> {
    return this.transactions.run(async (tx) => {
      await tx.manager.query('lock table steward.places in exclusive mode');
      tx.afterCommit(() => this.events.publish({ type: 'profile.changed' }));
      return work(tx.manager, await tx.manager.find(PlaceEntity));
    });
  }
}

function checked(draft: PlaceDraft, others: PlaceEntity[]): Omit<PlaceEntity, 'id'> {
  const label = tidy(draft.label);
  if (!label) throw new Refusal('invalid', 'A place needs a label, such as Home.');
  if (others.some((other) => other.label.toLowerCase() === label.toLowerCase())) {
    throw new Refusal('conflict', `There is already a place called ${label}.`);
  }
  const { latitude, longitude } = draft;
  const timezone = draft.timezone ? checkedZone(draft.timezone) : null;
  return { label, address: tidy(draft.address), name: tidy(draft.name), latitude, longitude, timezone };
}

function tidy(text: string | null | undefined): string | null {
  const line = clean(text ?? '').replaceAll(/\s+/g, ' ');
  return line.normalize('NFC').trim() || null;
}

function freeId(label: string, taken: PlaceEntity[]): string {
  const unaccented = label.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();
  const stem = unaccented.match(/[a-z0-9]+/g)?.join('-') ?? 'place';
  const ids = new Set(taken.map(({ id }) => id));
  let id = stem;
  for (let number = 2; ids.has(id); number++) id = `${stem}-${number}`;
  return id;
}

function found(all: PlaceEntity[], id: string): PlaceEntity {
  const place = all.find((each) => each.id === id);
  if (!place) throw new Refusal('not-found', `There is no place ${clip(id, 80)}.`);
  return place;
}

function rankOf({ label }: PlaceEntity): number {
  const rank = FIRST_LABELS.indexOf(label.toLowerCase());
  return rank === -1 ? FIRST_LABELS.length : rank;
}

function placeOf({ id, label, address, name, latitude, longitude, timezone }: PlaceEntity): OwnerPlace {
  return { id, label, address, name: name ?? label, latitude, longitude, timezone };
}
