import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as z from 'zod';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { describeIssues, type Parser } from '#libs/plugin-sdk';
import { hasIssues } from './issues.js';

type JsonSchema = Record<string, unknown>;
type Validator = Pick<Ajv, 'removeSchema'>;
type Parsed = { input: unknown; fault: null } | { fault: string };

const DIALECTS = { 'draft-07': Ajv, '2019-09': Ajv2019, '2020-12': Ajv2020 };

/** Making one costs far more than compiling a tool's schema with it. */
const validators = new Map<unknown, Validator>();

export interface InputSchema {
  jsonSchema: JsonSchema;
  parse(args: unknown): Promise<Parsed>;
}

export function inputSchemaOf(input?: Parser, given?: JsonSchema): InputSchema {
  if (input && !given) return { jsonSchema: jsonSchemaOf(input), parse: (args) => parseWith(input, args) };
  if (given && !input) return fromJsonSchema(given);
  throw new Error('It must have exactly one of input and inputSchema.');
}

export async function parseWith(parser: Parser, args: unknown): Promise<Parsed> {
  try {
    return { input: await parser.parseAsync(args), fault: null };
  } catch (error) {
    if (hasIssues(error)) return { fault: describeIssues(error) };
    throw error;
  }
}

function jsonSchemaOf(parser: Parser): JsonSchema {
  const { $schema: _dialect, ...jsonSchema } =
    '_zod' in parser ? fromZod4(parser as z.ZodType) : fromZod3(parser);
  return jsonSchema;
}

/** A plugin brings its own copy of zod, which converts its own schemas from 4.2 on. */
function fromZod4(schema: z.ZodType): JsonSchema {
  const options = { io: 'input', unrepresentable: 'any' } as const;
  if (typeof schema.toJSONSchema === 'function') return { ...schema.toJSONSchema(options) };
  return z.toJSONSchema(schema, {
    ...options,
    override: ({ zodSchema, jsonSchema }) =>
      Object.assign(jsonSchema, (zodSchema as { meta?(): object }).meta?.()),
  });
}

function fromZod3(schema: Parser): JsonSchema {
  if (!('_def' in schema)) throw new Error('Its input is not a zod schema.');
  return zodToJsonSchema(schema as never, { $refStrategy: 'none', pipeStrategy: 'input' });
}

function fromJsonSchema(jsonSchema: JsonSchema): InputSchema {
  const { $schema = '2020-12', ...schema } = jsonSchema;
  // Ajv's `$async` would make every answer a promise, and a promise is truthy.
  if (schema.$async) throw new Error('Its schema may not use $async.');
  const [, Dialect] =
    Object.entries(DIALECTS).find(([draft]) => JSON.stringify($schema).includes(draft)) ?? [];
  if (!Dialect) throw new Error('Its schema must be of draft 07, 2019-09 or 2020-12.');

  const make = (): Validator => new Dialect({ strict: false, logger: false });
  // Emptied first, so that no tool's `$id` or `$ref` meets another's.
  const validate = validators.getOrInsertComputed(Dialect, make).removeSchema().compile(schema);
  return {
    jsonSchema,
    parse: async (args) => {
      if (validate(args)) return { input: args, fault: null };
      const faults = (validate.errors ?? []).map(
        ({ instancePath, message }) => `${instancePath.slice(1) || 'arguments'}: ${message}`,
      );
      return { fault: faults.join('; ') };
    },
  };
}
