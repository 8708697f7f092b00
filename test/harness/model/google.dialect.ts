import { type Dialect, faultInPairs, USAGE } from './dialect.js';

interface Part {
  functionCall?: { name: string };
  functionResponse?: { name: string };
}

interface Schema {
  type?: unknown;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
}

export interface GoogleRequest {
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations: { name: string; parametersJsonSchema: Schema }[] }[];
}

const UNKNOWN_KEYWORDS = ['const', 'patternProperties', 'not', '$ref', '$schema', 'oneOf', 'allOf'];

function faultInSchema(schema: Schema): string | undefined {
  const unknown = UNKNOWN_KEYWORDS.find((keyword) => keyword in schema);
  if (unknown) return `Unknown name "${unknown}" in a function declaration.`;
  if (Array.isArray(schema.type)) return 'The field "type" is not repeating.';
  if (schema.type === 'array' && !schema.items) return 'An array is missing the field "items".';
  const children = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items];
  return children.map((child) => child && faultInSchema(child)).find(Boolean);
}

export const google: Dialect<GoogleRequest> = {
  faultIn({ contents, tools = [] }) {
    if (contents.some(({ parts }) => parts.length === 0)) return 'contents.parts must not be empty.';
    const declared = tools.flatMap((tool) => tool.functionDeclarations);
    const turns = contents.map(({ parts }) => ({
      calls: parts.flatMap((part) => part.functionCall?.name ?? []),
      results: parts.flatMap((part) => part.functionResponse?.name ?? []),
    }));
    return (
      declared.map((tool) => faultInSchema(tool.parametersJsonSchema)).find(Boolean) ?? faultInPairs(turns)
    );
  },

  eventsOf({ text, calls, reasoning }) {
    const parts = [
      ...(reasoning ? [{ text: reasoning.text, thought: true, thoughtSignature: reasoning.signature }] : []),
      ...text.map((piece) => ({ text: piece })),
      ...calls.map(({ name, args, signature }) => ({
        functionCall: { name, args },
        thoughtSignature: signature,
      })),
    ];
    const usageMetadata = {
      promptTokenCount: USAGE.input,
      cachedContentTokenCount: USAGE.cached,
      candidatesTokenCount: USAGE.output,
    };
    return [
      ...parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
      { candidates: [{ content: { role: 'model', parts: [] }, finishReason: 'STOP' }], usageMetadata },
    ];
  },
};
