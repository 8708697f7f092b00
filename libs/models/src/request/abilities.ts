import type { Provider } from '../accounts/account.js';
import type { FaultKind } from '../providers/faults.js';

/** What one model can take. */
export interface Abilities {
  fullSchemas: boolean;
  images: boolean;
  ownReasoning: boolean;
}

/** A proxy can hide any model behind any name, so some limits show only in a refusal. */
export const CONCESSIONS: Partial<Record<FaultKind, { lacks: keyof Abilities; warning: string }>> = {
  'schema-refused': {
    lacks: 'fullSchemas',
    warning: "The model refused the tools' schemas, so simpler ones were sent.",
  },
  'image-refused': {
    lacks: 'images',
    warning: 'The model does not take images, so it was only told that there was one.',
  },
  'reasoning-refused': {
    lacks: 'ownReasoning',
    warning: 'The model refused its earlier reasoning, so that was left out.',
  },
};

export function expectedAbilities(provider: Provider, model: string): Abilities {
  const isGemini = provider === 'google' || /gemini/i.test(model);
  return { fullSchemas: !isGemini, images: true, ownReasoning: true };
}
