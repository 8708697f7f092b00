import { type Dialect, faultInNames, faultInPairs, faultInRepeats, USAGE } from './dialect.js';

interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  tool_use_id?: string;
  signature?: string;
}

export interface AnthropicRequest {
  messages: { role: string; content: Block[] }[];
  tools?: { name: string; input_schema: object }[];
}

function faultInBlock({ type, text, id = '', signature }: Block): string | undefined {
  if (type === 'text' && !text?.trim()) return 'Text blocks must not be blank.';
  if (type === 'tool_use' && !/^[\w-]+$/.test(id)) return `Invalid tool_use id "${id}".`;
  if (type === 'thinking' && !signature) return 'A thinking block needs its signature.';
  return undefined;
}

export const anthropic: Dialect<AnthropicRequest> = {
  faultIn({ messages, tools = [] }) {
    if (messages.some(({ content }) => content.length === 0)) return 'Messages must have content.';
    if (tools.some(({ input_schema }) => ['anyOf', 'oneOf', 'allOf'].some((key) => key in input_schema))) {
      return 'input_schema does not support oneOf, allOf or anyOf at the top level.';
    }
    const blocks = messages.flatMap(({ content }) => content);
    const turns = messages.map(({ content }) => ({
      calls: content.flatMap(({ id }) => id ?? []),
      results: content.flatMap((block) => block.tool_use_id ?? []),
    }));
    const ids = turns.flatMap(({ calls }) => calls);
    return (
      blocks.map(faultInBlock).find(Boolean) ??
      faultInNames([...tools, ...blocks].flatMap(({ name }) => name ?? [])) ??
      faultInRepeats('tool_use id', ids) ??
      faultInPairs(turns)
    );
  },

  eventsOf({ text, calls, reasoning }) {
    const blocks: { start: object; deltas: object[] }[] = [];
    if (reasoning) {
      const deltas = [
        { type: 'thinking_delta', thinking: reasoning.text },
        { type: 'signature_delta', signature: reasoning.signature },
      ];
      blocks.push({ start: { type: 'thinking', thinking: '' }, deltas });
    }
    if (text.length > 0) {
      const deltas = text.map((piece) => ({ type: 'text_delta', text: piece }));
      blocks.push({ start: { type: 'text', text: '' }, deltas });
    }
    for (const { id, name, args } of calls) {
      const deltas = [{ type: 'input_json_delta', partial_json: JSON.stringify(args) }];
      blocks.push({ start: { type: 'tool_use', id, name, input: {} }, deltas });
    }
    const usage = { input_tokens: USAGE.input - USAGE.cached, cache_read_input_tokens: USAGE.cached };
    return [
      { type: 'message_start', message: { id: 'msg', role: 'assistant', usage } },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: USAGE.output },
      },
      { type: 'message_stop' },
    ];
  },
};
