import { expect, it } from '@jest/globals';
import type { Phase } from '../queue/item.entity.js';
import { nextStep } from './next-step.js';

const at = (minutes: number) => new Date(minutes * 60_000);
const DAY = 24 * 60;

it.each<[string, [Phase, number] | null, number, number, string]>([
  ['waits for a second sighting', null, 0, 0, 'nothing'],
  ['opens a repair for a fault that lasts', null, 0, 1, 'open'],
  ['keeps to the one that is open', ['proposed', 1], 0, 9, 'reword'],
  ['reopens one whose fault is soon back', ['done', 5], 60, 61, 'reopen'],
  ['does not reopen it for a flicker', ['done', 5], 60, 60, 'nothing'],
  ['opens another a day later', ['done', 5], DAY + 5, DAY + 6, 'open'],
  ['respects a dismissal for as long as the fault lasts', ['cancelled', 5], 0, 30 * DAY, 'nothing'],
  ['respects it when the fault flaps', ['cancelled', 5], 60, 61, 'nothing'],
  ['opens another when it is back much later', ['cancelled', 5], 2 * DAY, 2 * DAY + 1, 'open'],
])('%s', (_name, latest, firstSeen, now, step) => {
  const item = latest && { phase: latest[0], updatedAt: at(latest[1]) };
  expect(nextStep(item, { firstSeenAt: at(firstSeen), now: at(now), confirmMs: 30_000 })).toBe(step);
});
