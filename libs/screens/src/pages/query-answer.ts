import { z } from 'zod';
import { describeIssues, type Json, toJson } from '#libs/kernel';

const MAX_ROWS = 2_000;
const MAX_BYTES = 1024 ** 2;

const answeredFile = z.object({
  body: z.instanceof(Buffer),
  contentType: z.string().max(200),
  filename: z.string().min(1).max(255),
  disposition: z.enum(['inline', 'attachment']),
  immutable: z.boolean().default(false),
});
const said = z.object({ file: answeredFile.optional(), data: z.unknown().optional() });

type AnsweredFile = z.infer<typeof answeredFile>;
export type QueryAnswer = { kind: 'data'; data: Json } | { kind: 'file'; file: AnsweredFile };

/** Throws when what a plugin answered is more than a screen can hold. */
export function checkedAnswer(given: unknown): QueryAnswer {
  const parsed = said.safeParse(given);
  if (!parsed.success) throw new Error(`Its answer is not valid. ${describeIssues(parsed.error)}.`);
  const { file, data = null } = parsed.data;
  if (file) return { kind: 'file', file };

  const json = toJson(data);
  if (Buffer.byteLength(JSON.stringify(json, refuseLongArrays)) > MAX_BYTES)
    throw new Error('Its answer is over 1 MB of JSON.');
  return { kind: 'data', data: json };
}

function refuseLongArrays(key: string, value: unknown): unknown {
  if (!Array.isArray(value) || value.length <= MAX_ROWS) return value;
  throw new Error(`${key || 'Its answer'} has ${value.length} rows, and the limit is ${MAX_ROWS}.`);
}
