import { describe, expect, it } from '@jest/globals';
import type { Account } from '../accounts/account.js';
import { tariffOf } from './prices.js';

const now = new Date('2026-01-15T00:00:00Z');
const tokens = { input: 100_000, cacheRead: 40_000, cacheWrite: 10_000, output: 1_000 };

async function costOf(model: string, settings: Partial<Account>) {
  const account = { provider: 'openai-compatible', price: null, ...settings } as Account;
  return (await tariffOf(account, model, now))?.(tokens);
}

describe('the cost of a call', () => {
  it('follows the published prices, cache reads and writes included', async () => {
    const cost = (50_000 * 3 + 40_000 * 0.3 + 10_000 * 3.75 + 1_000 * 15) / 1e6;
    expect(await costOf('claude-sonnet-4-5', { provider: 'anthropic' })).toBeCloseTo(cost, 8);
    expect(
      await costOf('anthropic/claude-sonnet-4.5', { baseUrl: 'https://openrouter.ai/api/v1' }),
    ).toBeCloseTo(cost, 8);
  });

  it("follows the owner's price first", async () => {
    const price = { input: 2, output: 10, cachedInput: 1 };
    expect(await costOf('claude-sonnet-4-5', { provider: 'anthropic', price })).toBeCloseTo(0.17, 8);
  });

  it("is unknown for a new model, or a famous name on someone's own server", async () => {
    expect(await costOf('unheard-of', { provider: 'openai' })).toBeUndefined();
    expect(await costOf('gpt-5', { baseUrl: 'https://models.test/v1' })).toBeUndefined();
  });
});
