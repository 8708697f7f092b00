import { median } from './median.ts';
import { installation, type Program } from './programs.ts';

export const FEW_RECORDS = 10_000;
export const MANY_RECORDS = 100_000;
const WARM_UP = 200;
const ROUNDS = 500;

export const LOOK_UPS = {
  byId: '`findById`',
  rare: '`findFirst`, a value that one record has',
  common: '`findFirst`, a value that the later half has',
  missing: '`findFirst`, a value that none has',
  both: '`findFirst`, the common and a rare value',
};

export type LookUp = keyof typeof LOOK_UPS;
type Times = Record<LookUp, number>;

/** Medians, in milliseconds. */
export type RecordResults = { name: string; few: number; many: number }[];

export async function measureRecords(modelUrl: string): Promise<RecordResults> {
  await using smallHome = await installation(modelUrl);
  await using largeHome = await installation(modelUrl);
  await using small = await smallHome.start(['test/bench/records.entry.ts', String(FEW_RECORDS)]);
  await using large = await largeHome.start(['test/bench/records.entry.ts', String(MANY_RECORDS)]);
  const rounds: Record<'few' | 'many', Times>[] = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    rounds.push({ few: await timesOf(small), many: await timesOf(large) });
  }
  return Object.entries(LOOK_UPS).map(([lookUp, name]) => {
    const middle = (side: 'few' | 'many') =>
      median(rounds.slice(WARM_UP).map((round) => round[side][lookUp as LookUp]));
    return { name, few: middle('few'), many: middle('many') };
  });
}

async function timesOf({ url }: Program): Promise<Times> {
  const response = await fetch(url);
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}
