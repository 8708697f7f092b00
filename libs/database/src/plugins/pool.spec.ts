import { expect, it } from '@jest/globals';
import { eventually } from '../../../../test/harness/eventually.js';
import { Pool, type PoolLimits } from './pool.js';

class Line {
  readonly ending = new AbortController();
  readonly ended = this.ending.signal;

  async close() {
    this.ending.abort();
  }
}

const poolOf = (limits: Partial<PoolLimits>) =>
  new Pool<Line>({ perKey: 2, total: 3, idleMs: 60_000, waitMs: 60_000, ...limits });

async function leaveIdle(pool: Pool<Line>, key: string) {
  const slot = await pool.take(key);
  const line = (slot.connection = new Line());
  pool.giveBack(slot);
  return line;
}

it("makes a key wait for its own share, without holding up another's", async () => {
  const pool = poolOf({});
  const first = await pool.take('a');
  await pool.take('a');
  first.connection = new Line();
  const third = pool.take('a');

  expect(await Promise.race([third, pool.take('b')])).toEqual({ key: 'b' });
  pool.giveBack(first);
  expect(await third).toBe(first);
});

it('closes the longest idle connection to make room under the cap', async () => {
  const pool = poolOf({});
  const lines = [await leaveIdle(pool, 'a'), await leaveIdle(pool, 'b'), await leaveIdle(pool, 'c')];

  await pool.take('d');

  expect(lines.map(({ ended }) => ended.aborted)).toEqual([true, false, false]);
});

it('closes a connection that stays idle', async () => {
  const line = await leaveIdle(poolOf({ idleMs: 5 }), 'a');

  await eventually(() => expect(line.ended.aborted).toBe(true));
});

it('stops waiting at its limit or on an abort, and gives the slot to whoever is next', async () => {
  const pool = poolOf({ total: 1, waitMs: 5 });
  const held = await pool.take('a');
  const caller = new AbortController();
  const aborted = pool.take('b', caller.signal);
  caller.abort(new Error('Gone.'));

  await expect(aborted).rejects.toThrow('Gone.');
  await expect(pool.take('b')).rejects.toThrow('No database connection came free for b');
  const next = pool.take('c');
  pool.giveBack(held);
  expect(await next).toEqual({ key: 'c' });
});
