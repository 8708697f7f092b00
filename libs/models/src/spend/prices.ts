import type { Account, Price } from '../accounts/account.js';

export interface TokenCounts {
  /** All input, of which the next two are parts. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** The cost of a call, in dollars. */
export type Tariff = (tokens: TokenCounts) => number;

/** Undefined for a model with no known price. */
export async function tariffOf(account: Account, model: string, now: Date): Promise<Tariff | undefined> {
  if (account.price) return ownersTariff(account.price);
  const isCompatible = account.provider === 'openai-compatible';
  // The price list takes 20 MB of memory, and no service in it is reached over plain HTTP.
  if (isCompatible && !account.baseUrl.startsWith('https:')) return undefined;

  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const seller = findProvider(
    isCompatible ? { providerApiUrl: account.baseUrl } : { providerId: account.provider },
  );
  const options = { providerId: seller?.id, timestamp: now };
  if (!seller || !calcPrice({}, model, options)) return undefined;
  return ({ input, cacheRead, cacheWrite, output }) => {
    const usage = {
      input_tokens: input,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
      output_tokens: output,
    };
    return calcPrice(usage, model, options)?.total_price ?? 0;
  };
}

function ownersTariff(price: Price): Tariff {
  return ({ input, cacheRead, output }) => {
    const inputCost = (input - cacheRead) * price.input + cacheRead * (price.cachedInput ?? price.input);
    return (inputCost + output * price.output) / 1_000_000;
  };
}
