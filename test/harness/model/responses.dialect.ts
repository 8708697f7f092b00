import { type Dialect, faultInNames, faultInRepeats, USAGE } from './dialect.js';

export interface ResponsesRequest {
  input: { type?: string; call_id?: string; name?: string }[];
  tools?: { name: string }[];
}

/** OpenAI's Responses API, for an account that has it store nothing. */
export const responses: Dialect<ResponsesRequest> = {
  faultIn({ input, tools = [] }) {
    const idsOf = (type: string): string[] =>
      input.filter((item) => item.type === type).map((item) => item.call_id ?? '');
    const called = idsOf('function_call');
    if (input.some(({ type }) => type === 'item_reference')) return 'Items are not stored.';
    if (called.join() !== idsOf('function_call_output').join()) return 'Calls and outputs do not match.';
    return (
      faultInNames([...tools, ...input].flatMap(({ name }) => name ?? [])) ??
      faultInRepeats('call_id', called)
    );
  },

  eventsOf({ text, calls, reasoning }) {
    const items: { item: object; deltas: object[] }[] = [];
    if (reasoning) {
      items.push({
        item: { type: 'reasoning', id: 'rs', encrypted_content: reasoning.signature },
        deltas: [],
      });
    }
    if (text.length > 0) {
      const deltas = text.map((delta) => ({ type: 'response.output_text.delta', item_id: 'msg', delta }));
      items.push({ item: { type: 'message', id: 'msg' }, deltas });
    }
    for (const { id, name, args } of calls) {
      const call = { id: `fc_${id}`, call_id: id, name, arguments: JSON.stringify(args) };
      items.push({ item: { type: 'function_call', status: 'completed', ...call }, deltas: [] });
    }
    const usage = {
      input_tokens: USAGE.input,
      input_tokens_details: { cached_tokens: USAGE.cached },
      output_tokens: USAGE.output,
    };
    return [
      { type: 'response.created', response: { id: 'resp', created_at: 0, model: 'scripted' } },
      ...items.flatMap(({ item, deltas }, index) => [
        { type: 'response.output_item.added', output_index: index, item },
        ...deltas,
        { type: 'response.output_item.done', output_index: index, item },
      ]),
      { type: 'response.completed', response: { usage } },
    ];
  },
};
