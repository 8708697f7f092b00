import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { Scrubber } from '#libs/kernel';
import type { ModelRequest } from '../model-call.js';
import { promptOf } from './prompt.js';
import { offerOf } from './tool-offer.js';

/** A request without the parts that say who answers it and who pays. */
export type Question = Omit<ModelRequest, 'runId'>;

/** What one model can take. */
export interface Abilities {
  reducesSchemas: boolean;
  showsImages: boolean;
}

const REASONING = { on: 'medium', off: 'none' } as const;

export function callOptionsOf(
  question: Question,
  { origin, reducesSchemas, showsImages }: Abilities & { origin: string },
  scrubber: Scrubber,
): { options: LanguageModelV4CallOptions; warnings: string[] } {
  const { tools, warnings } = offerOf(question.tools, reducesSchemas, scrubber);
  const { thinking } = question.choice;
  const options: LanguageModelV4CallOptions = {
    prompt: promptOf(question.system, question.transcript, { origin, showsImages, scrubber }),
    ...(tools.length > 0 && { tools, toolChoice: { type: question.toolChoice } }),
    reasoning: thinking && REASONING[thinking],
    providerOptions: { openai: { store: false, promptCacheKey: question.agentId } },
  };
  return { options, warnings };
}
