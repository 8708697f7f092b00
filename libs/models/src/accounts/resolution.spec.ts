import { describe, expect, it } from '@jest/globals';
import type { Account, Provider } from './account.js';
import { resolveChoice } from './resolution.js';

function account(name: string, provider: Provider, isDefault = false): Account {
  const rest = { baseUrl: '', keyId: null, hasKey: false, price: null, source: 'stored' } as const;
  return { name, provider, isDefault, model: `${name}-model`, ...rest };
}

const accounts = [
  account('attic', 'openai-compatible'),
  account('laptop', 'openai-compatible', true),
  account('gemini', 'google'),
  account('home', 'openai'),
  account('work', 'openai'),
];

describe("an agent's choice of model", () => {
  it.each([
    [{}, 'laptop', 'laptop-model'],
    [{ model: 'tiny' }, 'laptop', 'tiny'],
    [{ account: 'work' }, 'work', 'work-model'],
    [{ provider: 'google', model: 'flash' }, 'gemini', 'flash'],
    [{ provider: 'openai-compatible' }, 'laptop', 'laptop-model'],
  ])('%j goes to %s', (choice, name, model) => {
    expect(resolveChoice(choice, accounts)).toMatchObject({ ok: true, account: { name }, model });
  });

  it.each([
    [{ account: 'gone' }, 'no model account named "gone"'],
    [{ provider: 'anthropic' }, 'asks for anthropic'],
    [{ provider: 'openai' }, 'several openai accounts (home, work)'],
    [{ provider: 'google', account: 'work' }, 'its account "work" is openai'],
  ])('%j is never sent to the default instead', (choice, reason) => {
    expect(resolveChoice(choice, accounts)).toEqual({ ok: false, message: expect.stringContaining(reason) });
  });
});
