// A model that answers at once, so that the time of a turn is all the host's. The driver's message says
// what to do: `[ticket 7]` is echoed, and `[ticket 7 via recall]` first calls that tool.
import { text } from 'node:stream/consumers';
import { serve } from './serve.ts';

interface Message {
  role: string;
  content: unknown;
}

let firstRequest: string | undefined;

function replyTo(messages: Message[]) {
  const asked = JSON.stringify(messages.findLast(({ role }) => role === 'user')?.content);
  const [, ticket = 'none', tool] = [...asked.matchAll(/\[ticket (\d+)(?: via (\w+))?\]/g)].at(-1) ?? [];
  const last = messages.at(-1);
  if (last?.role === 'tool') return { content: `Ticket ${ticket} is done: ${String(last.content)}` };
  if (!tool) return { content: `Ticket ${ticket} is done.` };
  const called = { name: tool, arguments: '{"query":"kettle"}' };
  return { tool_calls: [{ index: 0, id: `call_${ticket}`, type: 'function', function: called }] };
}

serve(async (request, response) => {
  if (request.url === '/first-request') return void response.end(firstRequest);
  const body = await text(request);
  firstRequest ??= body;
  const delta = replyTo(JSON.parse(body).messages);
  const chunks = [
    { choices: [{ delta }] },
    { choices: [{ delta: {}, finish_reason: 'content' in delta ? 'stop' : 'tool_calls' }] },
    { choices: [], usage: { prompt_tokens: 1, completion_tokens: 1 } },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'];
  response
    .setHeader('content-type', 'text/event-stream')
    .end(events.map((data) => `data: ${data}\n\n`).join(''));
});
