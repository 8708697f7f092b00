import type { ModelChoice } from '../model-call.js';
import type { Account } from './account.js';

export type Resolution = { ok: true; account: Account; model: string } | { ok: false; message: string };

/** Gives the account that was asked for, or the reason there is none. It never settles for another. */
export function resolveChoice(choice: ModelChoice, accounts: Account[]): Resolution {
  const found = accountFor(choice, accounts);
  if (typeof found === 'string') return { ok: false, message: found };
  return { ok: true, account: found, model: choice.model ?? found.model };
}

function accountFor({ account, provider }: ModelChoice, accounts: Account[]): Account | string {
  if (account) return byName(account, provider, accounts);
  if (provider) return byProvider(provider, accounts);
  if (accounts.length === 0) {
    return 'No model account is set up. Add one in Settings, or with `steward accounts add`.';
  }
  return (
    accounts.find(({ isDefault }) => isDefault) ??
    'No model account is the default. Choose one in Settings, or with `steward accounts default`.'
  );
}

function byName(name: string, provider: string | undefined, accounts: Account[]): Account | string {
  const account = accounts.find((candidate) => candidate.name === name);
  if (!account) return `There is no model account named "${name}". Add it in Settings, or name another.`;
  if (provider && provider !== account.provider) {
    return `The agent asks for ${provider}, but its account "${name}" is ${account.provider}. Change one of them.`;
  }
  return account;
}

function byProvider(provider: string, accounts: Account[]): Account | string {
  const candidates = accounts.filter((account) => account.provider === provider);
  const [first, second] = candidates;
  if (!first) return `The agent asks for ${provider}, and there is no such account. Add one in Settings.`;
  if (!second) return first;
  const names = candidates.map(({ name }) => name).join(', ');
  return (
    candidates.find(({ isDefault }) => isDefault) ??
    `There are several ${provider} accounts (${names}). Name one as the agent's account.`
  );
}
