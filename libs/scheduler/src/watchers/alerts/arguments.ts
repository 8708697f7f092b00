import { z } from 'zod';
import { type Json, Refusal, toJson } from '#libs/kernel';
import type { FoundAction, FoundField } from '../findings/result.js';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)$/;

const VALUES: Record<FoundField['type'], { schema: z.ZodType; expected: string }> = {
  number: {
    schema: z.number().or(z.string().trim().regex(DECIMAL).transform(Number).pipe(z.number())),
    expected: 'a number, such as 1250.40',
  },
  text: { schema: z.string().trim().min(1).max(2_000), expected: 'text of up to 2,000 characters' },
  date: { schema: z.iso.date(), expected: 'a date, as YYYY-MM-DD' },
};

/** The sentinel's arguments, with what the owner typed in the one field that is theirs. */
export function argumentsOf(action: FoundAction & { kind: 'run' | 'fill' }, typed: unknown): Json {
  if (action.kind === 'run') return toJson(action.args ?? {});
  const { name, label, type } = action.field;
  const value = VALUES[type].schema.safeParse(typed);
  if (!value.success) throw new Refusal('invalid', `${label} must be ${VALUES[type].expected}.`);
  return toJson({ ...action.args, [name]: value.data });
}
