import { median } from './median.ts';
import { installation, type Program } from './programs.ts';

export const DUE = 10;
export const FEW = 1_000;
export const MANY = 10_000;
const WARM_UP = 5;
const TICKS = 25;

/** Medians, in milliseconds. */
export interface TickResults {
  few: number;
  many: number;
}

export async function measureTicks(modelUrl: string): Promise<TickResults> {
  await using smallHome = await installation(modelUrl);
  await using largeHome = await installation(modelUrl);
  await using small = await smallHome.start(['test/bench/ticks.entry.ts', String(FEW)]);
  await using large = await largeHome.start(['test/bench/ticks.entry.ts', String(MANY)]);
  const times = { few: [] as number[], many: [] as number[] };
  for (let round = 0; round < WARM_UP + TICKS; round++) {
    times.few.push(await tick(small));
    times.many.push(await tick(large));
  }
  return { few: median(times.few.slice(WARM_UP)), many: median(times.many.slice(WARM_UP)) };
}

async function tick({ url }: Program) {
  const response = await fetch(url);
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return Number(text);
}
