import { type Dialect, faultInNames, faultInPairs, faultInRepeats, USAGE } from './dialect.js';
import { chunk } from './replies.js';

interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
  reasoning_content?: string;
  tool_call_id?: string;
  tool_calls?: {
    id: string;
    function: { name: string; arguments: string };
    extra_content?: { google: { thought_signature: string } };
  }[];
}

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: { function: { name: string; description: string; parameters: object } }[];
  tool_choice?: string;
}

/** OpenAI's chat completions, which every compatible server speaks. */
export const chat: Dialect<ChatRequest> = {
  faultIn({ messages, tools = [] }) {
    const offered = tools.map((tool) => tool.function.name);
    const called = messages.flatMap((message) => message.tool_calls ?? []);
    const turns = messages.map((message) => ({
      calls: (message.tool_calls ?? []).map(({ id }) => id),
      results: message.role === 'tool' ? [message.tool_call_id ?? ''] : [],
    }));
    return (
      faultInNames([...offered, ...called.map((call) => call.function.name)]) ??
      faultInRepeats('tool name', offered) ??
      faultInPairs(turns)
    );
  },

  eventsOf({ text, calls, reasoning }) {
    const toolCalls = calls.map(({ id, name, args, signature }, index) => ({
      index,
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
      extra_content: signature && { google: { thought_signature: signature } },
    }));
    const usage = {
      prompt_tokens: USAGE.input,
      completion_tokens: USAGE.output,
      prompt_tokens_details: { cached_tokens: USAGE.cached },
    };
    return [
      ...(reasoning ? [chunk({ reasoning_content: reasoning.text })] : []),
      ...text.map((content) => chunk({ content })),
      ...toolCalls.map((call) => chunk({ tool_calls: [call] })),
      { ...chunk({}, calls.length > 0 ? 'tool_calls' : 'stop'), usage },
      '[DONE]',
    ];
  },
};
