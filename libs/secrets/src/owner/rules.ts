import type { SecretRule } from '#libs/plugin-sdk';

/** Strictest first. */
export const SECRET_RULES = ['every-time', 'first-time', 'pre-approved'] as const satisfies SecretRule[];

export function stricterOf(a: SecretRule, b: SecretRule): SecretRule {
  return SECRET_RULES.indexOf(a) < SECRET_RULES.indexOf(b) ? a : b;
}

/** A plugin's connection keeps what is delivered to this kind. */
export function isHeld(kind: string): boolean {
  return /^[^.]+\.account$/.test(kind);
}
