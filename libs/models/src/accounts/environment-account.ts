import { type Config, messageOf, SetupError } from '#libs/kernel';
import { type Account, ENVIRONMENT_ACCOUNT } from './account.js';
import { baseUrlOf } from './drafts.js';

export function environmentAccountOf({ environmentAccount }: Config): Account | undefined {
  if (!environmentAccount) return undefined;
  return {
    name: ENVIRONMENT_ACCOUNT,
    provider: 'openai-compatible',
    baseUrl: checkedUrl(environmentAccount.url),
    model: environmentAccount.model,
    keyId: null,
    hasKey: environmentAccount.key !== undefined,
    price: null,
    isDefault: true,
    source: 'environment',
  };
}

function checkedUrl(url: string): string {
  try {
    return baseUrlOf(url);
  } catch (error) {
    throw new SetupError(`STEWARD_MODEL_URL cannot be used. ${messageOf(error)}`);
  }
}
