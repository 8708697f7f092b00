import { clean, Refusal } from '#libs/kernel';

const MAX_LENGTH = { note: 8_000, preference: 500, key: 60, kind: 40 };

/** The text as it is stored, or a refusal that says why it cannot be. */
export function checked(what: keyof typeof MAX_LENGTH, text: string): string {
  const stored = clean(text).trim();
  if (!stored) throw new Refusal('invalid', `A ${what} cannot be empty.`);
  if (stored.length <= MAX_LENGTH[what]) return stored;
  throw new Refusal(
    'too-large',
    `A ${what} can have ${MAX_LENGTH[what]} characters, and this one has ${stored.length}. Shorten it.`,
  );
}
