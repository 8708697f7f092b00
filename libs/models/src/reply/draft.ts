import type {
  LanguageModelV4FinishReason,
  LanguageModelV4StreamPart,
  LanguageModelV4ToolCall,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { Block } from './replay.js';

/** A reply as it arrives, part by part. */
export class Draft {
  readonly blocks: Block[] = [];
  readonly calls: LanguageModelV4ToolCall[] = [];
  /** The characters of text, reasoning and arguments heard so far. */
  length = 0;
  finish: LanguageModelV4FinishReason | undefined;
  usage: LanguageModelV4Usage | undefined;
  private readonly open = new Map<string, Block>();

  get text(): string {
    return this.blocks.map(({ type, text }) => (type === 'text' ? text : '')).join('');
  }

  /** Throws the error that a part carries. */
  hear(part: LanguageModelV4StreamPart): void {
    if ('delta' in part) this.length += part.delta.length;
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        return this.extend('text', part);
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        return this.extend('reasoning', part);
      case 'tool-call':
        this.calls.push(part);
        this.blocks.push({ type: 'call', text: '', metadata: part.providerMetadata });
        return;
      case 'finish':
        return this.end(part);
      case 'error':
        throw part.error;
      default:
        return;
    }
  }

  private end(part: Extract<LanguageModelV4StreamPart, { type: 'finish' }>): void {
    this.finish = part.finishReason;
    this.usage = part.usage;
    const openaiCompatible = part.providerMetadata?.openaiCompatible;
    if (openaiCompatible) this.blocks.push({ type: 'message', text: '', metadata: { openaiCompatible } });
  }

  private extend(
    type: Block['type'],
    part: { type: string; id: string; delta?: string; providerMetadata?: SharedV4ProviderMetadata },
  ): void {
    const key = `${type} ${part.id}`;
    let block = this.open.get(key);
    if (!block) {
      block = { type, text: '' };
      this.open.set(key, block);
      this.blocks.push(block);
    }
    block.text += part.delta ?? '';
    for (const [provider, fields] of Object.entries(part.providerMetadata ?? {})) {
      block.metadata = { ...block.metadata, [provider]: { ...block.metadata?.[provider], ...fields } };
    }
    if (part.type.endsWith('-end')) this.open.delete(key);
  }
}
