import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ModelRequest } from '../model-call.js';
import { promptOf, type PromptOptions } from './prompt.js';
import { offerOf } from './tool-offer.js';

/** A request without the parts that say who answers it and who pays. */
export type Question = Omit<ModelRequest, 'runId'>;

const REASONING = { on: 'medium', off: 'none' } as const;

export function callOptionsOf(
  question: Question,
  promptOptions: PromptOptions,
): { options: LanguageModelV4CallOptions; warnings: string[] } {
  const { tools, warnings } = offerOf(question.tools, promptOptions.abilities, promptOptions.scrubber);
  const { thinking } = question.choice;
  const options: LanguageModelV4CallOptions = {
    prompt: promptOf(question.system, question.transcript, promptOptions),
    ...(tools.length > 0 && { tools, toolChoice: { type: question.toolChoice } }),
    maxOutputTokens: question.maxOutputTokens,
    reasoning: thinking && REASONING[thinking],
    providerOptions: { openai: { store: false, promptCacheKey: question.agentId } },
  };
  return { options, warnings };
}
