import type { Ajv, Options, ValidateFunction } from 'ajv';
import { z, type ZodType } from 'zod';
import { describeIssues, type Json } from '#libs/kernel';

const MAX_SCHEMA_BYTES = 64 * 1024;

export interface InputSchema {
  jsonSchema: Record<string, unknown>;
  parse(args: Json): Promise<{ input: unknown; fault: null } | { fault: string }>;
}

/** Throws when the tool's schema is not one that a model can be given. */
export async function inputSchemaOf(input?: ZodType, given?: Record<string, unknown>): Promise<InputSchema> {
  if (input && !given) return fromZod(input);
  if (given && !input) return fromJsonSchema(given);
  throw new Error('It must have exactly one of input and inputSchema.');
}

function fromZod(schema: ZodType): InputSchema {
  const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
  });
  checkShape(jsonSchema);
  return {
    jsonSchema,
    parse: async (args) => {
      const parsed = await schema.safeParseAsync(args);
      return parsed.success ? { input: parsed.data, fault: null } : { fault: describeIssues(parsed.error) };
    },
  };
}

async function fromJsonSchema(jsonSchema: Record<string, unknown>): Promise<InputSchema> {
  checkShape(jsonSchema);
  const validate = await compile(jsonSchema);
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

function checkShape(schema: Record<string, unknown>): void {
  if (schema.type !== 'object' || ['anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in schema)) {
    throw new Error('Its arguments must be one object, with no anyOf, oneOf or allOf at the top.');
  }
  if (Buffer.byteLength(JSON.stringify(schema)) > MAX_SCHEMA_BYTES) {
    throw new Error(`Its schema is larger than the limit of ${MAX_SCHEMA_BYTES / 1024} KiB.`);
  }
}

async function compile({
  $schema = '2020-12',
  ...schema
}: Record<string, unknown>): Promise<ValidateFunction> {
  // Ajv's `$async` would make every answer a promise, and a promise is truthy.
  if (schema.$async) throw new Error('Its schema may not use $async.');
  const Validator = await validatorFor(JSON.stringify($schema));
  return new Validator({ strict: false, logger: false }).compile(schema);
}

async function validatorFor(dialect: string): Promise<new (options: Options) => Pick<Ajv, 'compile'>> {
  if (dialect.includes('draft-07')) return (await import('ajv')).Ajv;
  if (dialect.includes('2019-09')) return (await import('ajv/dist/2019.js')).Ajv2019;
  if (dialect.includes('2020-12')) return (await import('ajv/dist/2020.js')).Ajv2020;
  throw new Error('Its schema must be of draft 07, 2019-09 or 2020-12.');
}
