import { z } from 'zod';
import { hashOf, type Json, parseInput, Refusal, toJson } from '#libs/kernel';
import type { SecretRule } from '#libs/plugin-sdk';
import { HTTP_TARGETS, isHttpKind } from './http-kinds.js';
import { SECRET_RULES } from './rules.js';

const MAX_NAME_LENGTH = 120;
const MAX_VALUE_LENGTH = 16_384;
const MAX_TARGET_BYTES = 4_096;
const MAX_BINDINGS = 20;

export interface BindingDraft {
  kind: string;
  target: Json;
  rule: SecretRule;
}

const name = z
  .string()
  .trim()
  .normalize()
  .min(1)
  .max(MAX_NAME_LENGTH)
  .regex(/^(?!\.+$)[^\p{C}\p{Zl}\p{Zp}‹›]*$/u, 'it must be one line of visible text');

const value = z
  .string()
  .max(MAX_VALUE_LENGTH)
  .refine((text) => text.trim() !== '', 'it is empty')
  .refine((text) => !text.includes('\uFFFD'), 'it is not UTF-8 text');

const kind = z
  .string()
  .max(130)
  .regex(/^[a-z][a-z0-9_-]*\.[\w.-]+$/, 'it must be <plugin>.<what>');

const bindings = z
  .array(z.object({ kind, target: z.unknown(), rule: z.enum(SECRET_RULES) }))
  .max(MAX_BINDINGS);

export function nameOf(given: unknown): string {
  return parseInput("The secret's name", name, given);
}

export function valueOf(given: unknown): string {
  return parseInput("The secret's value", value, given);
}

export function kindOf(given: unknown): string {
  return parseInput("The destination's kind", kind, given);
}

export function targetOf(given: unknown): Json {
  const target = toJson(given);
  if (Buffer.byteLength(JSON.stringify(target)) > MAX_TARGET_BYTES) {
    throw new Refusal('too-large', "A binding's target is larger than the limit of 4 KiB.");
  }
  return target;
}

export function bindingsOf(given: unknown): BindingDraft[] {
  const drafts = parseInput('The bindings', bindings, given).map((draft) => {
    const target = isHttpKind(draft.kind)
      ? parseInput<unknown>(`The target of ${draft.kind}`, HTTP_TARGETS[draft.kind], draft.target)
      : draft.target;
    return { ...draft, target: targetOf(target) };
  });
  const places = new Set(drafts.map((draft) => hashOf([draft.kind, draft.target])));
  if (places.size < drafts.length)
    throw new Refusal('invalid', 'Two bindings have the same kind and target.');
  return drafts;
}
