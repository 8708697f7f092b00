import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4TextPart,
  LanguageModelV4ToolCallPart,
} from '@ai-sdk/provider';
import type { Scrubber } from '#libs/kernel';
import type { ModelImage, ModelToolResult, TranscriptEntry } from '../model-call.js';
import { type Block, blocksToReplay } from '../reply/replay.js';
import type { Abilities } from './abilities.js';
import { WireIds, wireNameOf } from './wire-names.js';

type AssistantEntry = Extract<TranscriptEntry, { role: 'assistant' }>;
type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];
type UserPart = LanguageModelV4TextPart | LanguageModelV4FilePart;

export interface PromptOptions {
  /** Reasoning goes back only to the model that wrote it. */
  origin: string;
  abilities: Abilities;
  scrubber: Scrubber;
}

/** Other providers cache a repeated prefix unasked, and ignore this. */
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** An entry's messages depend only on the entries before it, so each prompt extends the one before. */
export function promptOf(
  system: string,
  transcript: TranscriptEntry[],
  options: PromptOptions,
): LanguageModelV4Prompt {
  const writer = new MessageWriter(options);
  const messages = transcript.flatMap((entry) => writer.write(entry));
  const last = messages.at(-1);
  if (last) last.providerOptions = { ...last.providerOptions, ...CACHE_MARK };
  if (!system.trim()) return messages;
  return [
    { role: 'system', content: options.scrubber.text(system), providerOptions: CACHE_MARK },
    ...messages,
  ];
}

class MessageWriter {
  private readonly ids = new WireIds();
  /** The wire ids of the latest calls, for the results that follow them. */
  private openCalls = new Map<string, string>();

  constructor(private readonly options: PromptOptions) {}

  write(entry: TranscriptEntry): LanguageModelV4Message[] {
    switch (entry.role) {
      case 'user':
        return this.user([...this.text(entry.text), ...entry.images.map((image) => this.image(image))]);
      case 'assistant':
        return this.assistant(entry);
      case 'tool':
        return this.results(entry.results);
    }
  }

  private user(content: UserPart[]): LanguageModelV4Message[] {
    return content.length > 0 ? [{ role: 'user', content }] : [];
  }

  private assistant({ text, toolCalls, replay }: AssistantEntry): LanguageModelV4Message[] {
    this.openCalls = new Map(toolCalls.map(({ id }) => [id, this.ids.next(id)]));
    if (!text.trim() && toolCalls.length === 0) return [];
    const calls = toolCalls.map(({ id, tool, args }): LanguageModelV4ToolCallPart => ({
      type: 'tool-call',
      toolCallId: this.openCalls.get(id) ?? id,
      toolName: wireNameOf(tool),
      // Providers take only an object here. The call's result says what was wrong with it.
      input: args && typeof args === 'object' && !Array.isArray(args) ? this.options.scrubber.json(args) : {},
    }));
    const blocks = this.options.abilities.ownReasoning && blocksToReplay(replay, this.options.origin);
    if (!blocks) return [{ role: 'assistant', content: [...this.text(text), ...calls] }];
    const replayed = blocks.flatMap((block) => this.replayed(block, calls));
    const providerOptions = blocks.find(({ type }) => type === 'message')?.metadata;
    return [{ role: 'assistant', content: [...replayed, ...calls], providerOptions }];
  }

  /** A call's block takes the next of `calls` off the list. */
  private replayed(block: Block, calls: LanguageModelV4ToolCallPart[]): AssistantPart[] {
    const providerOptions = block.metadata;
    switch (block.type) {
      case 'reasoning':
        return [{ type: 'reasoning', text: this.options.scrubber.text(block.text), providerOptions }];
      case 'text':
        return this.text(block.text).map((part) => Object.assign(part, { providerOptions }));
      case 'message':
        return [];
      case 'call':
        return calls.splice(0, 1).map((call) => Object.assign(call, { providerOptions }));
    }
  }

  /** Not every provider takes an image inside a result, but all take one in the message after it. */
  private results(results: ModelToolResult[]): LanguageModelV4Message[] {
    const content = results.map(({ callId, tool, text, isError }) => ({
      type: 'tool-result' as const,
      toolCallId: this.openCalls.get(callId) ?? callId,
      toolName: wireNameOf(tool),
      output: {
        type: isError ? ('error-text' as const) : ('text' as const),
        value: this.options.scrubber.text(text) || '(no output)',
      },
    }));
    const images = results.flatMap(({ tool, image }) =>
      image ? [...this.text(`The tool ${wireNameOf(tool)} returned this image:`), this.image(image)] : [],
    );
    return [{ role: 'tool', content }, ...this.user(images)];
  }

  private text(text: string): LanguageModelV4TextPart[] {
    return text.trim() ? [{ type: 'text', text: this.options.scrubber.text(text) }] : [];
  }

  private image({ mime, data }: ModelImage): UserPart {
    if (this.options.abilities.images) return { type: 'file', mediaType: mime, data: { type: 'data', data } };
    return { type: 'text', text: '[An image was here. You cannot see images: say so if it matters.]' };
  }
}
