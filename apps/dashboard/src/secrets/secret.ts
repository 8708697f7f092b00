import type { Schemas } from '../api/client';

export type Secret = Schemas['SecretDto'];
export type Binding = Schemas['SecretBindingDto'];
export type Rule = Binding['rule'];

/** Strictest first. */
export const RULES: { value: Rule; label: string }[] = [
  { value: 'every-time', label: 'Ask every time' },
  { value: 'first-time', label: 'Ask the first time' },
  { value: 'pre-approved', label: 'Never ask' },
];
