import { randomBytes } from 'node:crypto';
import type { LanguageModelV4ToolCall } from '@ai-sdk/provider';
import { clean, clip, mapStrings, messageOf, type Scrubber } from '#libs/kernel';
import type { ModelTool, ModelToolCall } from '../model-call.js';
import { wireNameOf } from '../request/wire-names.js';

const MAX_NAME_LENGTH = 200;

const CUT_OFF = 'The reply reached its length limit inside this call, so it was not run. Send less at once.';

interface Context {
  offered: ModelTool[];
  isCutOff: boolean;
  scrubber: Scrubber;
}

export function toolCallsOf(
  calls: LanguageModelV4ToolCall[],
  { offered, isCutOff, scrubber }: Context,
): ModelToolCall[] {
  if (calls.length === 0) return [];
  const names = new Map(offered.map(({ name }) => [wireNameOf(name), name]));
  const tidy = (text: string): string => clean(scrubber.text(text));
  const ids = new Set<string>();
  return calls.map(({ toolCallId, toolName, input }, index) => {
    const isUsable = /^[!-~]{1,200}$/.test(tidy(toolCallId)) && !ids.has(toolCallId);
    const id = isUsable ? toolCallId : `call_${randomBytes(12).toString('hex')}`;
    ids.add(id);
    const tool = names.get(toolName) ?? clip(tidy(toolName), MAX_NAME_LENGTH);
    // Even arguments that parse may be cut short: some clients close the braces themselves.
    if (isCutOff && index === calls.length - 1) return { id, tool, args: null, fault: CUT_OFF };
    return { id, tool, ...argumentsOf(input, tidy) };
  });
}

function argumentsOf(input: string, tidy: (text: string) => string): Pick<ModelToolCall, 'args' | 'fault'> {
  if (!input.trim()) return { args: {}, fault: null };
  try {
    return { args: mapStrings(JSON.parse(input), tidy), fault: null };
  } catch (error) {
    // The parser's own message quotes a few characters, which could be part of a secret.
    const cause =
      Error.isError(error) && error.name === 'SyntaxError' ? 'They are not valid JSON.' : messageOf(error);
    return { args: null, fault: `The call was not run, since its arguments could not be read. ${cause}` };
  }
}
