import type { Standing } from './budget.service.js';

const FIX = 'Raise it in Settings, or wait until midnight.';

/** Why no more calls can be made today, if that is so. */
export function capReached(standing: Standing, { isPriced }: { isPriced: boolean }): string | undefined {
  const { costUsd, dailyUsd, unpricedTokens, dailyTokens } = standing;
  if (isPriced && costUsd >= dailyUsd) {
    return `Models have cost $${costUsd.toFixed(2)} today, and the daily cap is $${dailyUsd.toFixed(2)}. ${FIX}`;
  }
  if (!isPriced && unpricedTokens >= dailyTokens) {
    const [used, cap] = [unpricedTokens, dailyTokens].map((count) => count.toLocaleString('en'));
    return `Models with no known price have used ${used} tokens today, and the daily cap is ${cap}. ${FIX}`;
  }
  return undefined;
}
