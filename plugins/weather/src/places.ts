import { QueryRefusal, type StewardHost } from 'steward-host/plugin';
import { z } from 'zod';
import type { Position } from './forecast.js';
import { askOpenMeteo } from './open-meteo.js';

export const NO_PLACE = 'Add a town under Settings → Weather, or a place under Settings → Profile.';

const MAX_TOWNS = 12;

export interface Place extends Position {
  id: string;
  label: string;
  /** With its region and country. */
  name: string;
}

const words = z.string().max(200);
const found = z.object({
  results: z
    .array(
      z.object({
        id: z.number(),
        name: words,
        admin1: words.optional(),
        country: words.optional(),
        country_code: words.optional(),
        latitude: z.number(),
        longitude: z.number(),
      }),
    )
    .default([]),
});

/** The owner's own come first. */
export async function placesOf(host: StewardHost): Promise<Place[]> {
  return [...(await host.owner.places!()), ...(await townsOf(host))];
}

export async function townsOf({ db }: StewardHost): Promise<Place[]> {
  const sql = 'select id, label, name, latitude, longitude from weather.towns order by added_at';
  return (await db.query<Place>(sql)).rows;
}

/** One of the owner's by its id or label, else any town by its name. With no name, their first. */
export async function placeNamed(host: StewardHost, name: string | undefined): Promise<Place> {
  const places = await placesOf(host);
  const isNamed = ({ id, label }: Place): boolean => [id, label.toLowerCase()].includes(name!.toLowerCase());
  if (name) return places.find(isNamed) ?? findTown(host, name);
  if (places[0]) return places[0];
  throw new QueryRefusal(`There is no place yet. ${NO_PLACE}`);
}

export async function addTown(host: StewardHost, typed: string): Promise<Place> {
  if ((await townsOf(host)).length >= MAX_TOWNS)
    throw new Error(`You have ${MAX_TOWNS} towns, which is the limit. Remove one first.`);
  const town = await findTown(host, typed);
  const isAmbiguous = (await placesOf(host)).some(({ label }) => label === town.label);
  await host.db.query(
    `insert into weather.towns (id, label, name, latitude, longitude) values ($1, $2, $3, $4, $5)
     on conflict do nothing`,
    [town.id, isAmbiguous ? town.name : town.label, town.name, town.latitude, town.longitude],
  );
  return town;
}

export async function removeTown({ db }: StewardHost, id: string): Promise<void> {
  await db.query('delete from weather.towns where id = $1', [id]);
}

/** The search takes a bare name, so what follows a comma chooses among its answers. */
async function findTown(host: StewardHost, typed: string): Promise<Place> {
  const [name = '', ...within] = typed.split(',').map((part) => part.trim());
  const { results } = await askOpenMeteo(host, 'search', { name, count: '30' }, found);
  const town = results.find(({ admin1, country, country_code: code }) =>
    within.every((part) =>
      [admin1, country, code].some((region) => region && plain(region).startsWith(plain(part))),
    ),
  );
  if (!town)
    throw new QueryRefusal(`No town was found for "${typed}". Try its name, a comma, and its country.`);
  const { id, latitude, longitude } = town;
  const full = [...new Set([town.name, town.admin1, town.country])].filter(Boolean).join(', ');
  return { id: `town-${id}`, label: town.name, name: full, latitude, longitude };
}

function plain(text: string): string {
  return text.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
}
