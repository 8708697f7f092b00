/** What moves the cursor, starts an escape sequence or reorders a line. */
const ACTIVE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** Text that a terminal shows and does not obey. What it would have obeyed is spelled out. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replaceAll(ACTIVE, escaped);
}

/** For what the owner is about to approve, where even a character with no width may change the meaning. */
export function literal(text: string): string {
  return text.replaceAll(ACTIVE, escaped).replaceAll(INVISIBLE, escaped);
}

/** The escapes are JSON's own, so the value that a script reads back is unchanged. */
export function printableJson(value: unknown, indent?: number): string {
  return printable(JSON.stringify(value ?? null, undefined, indent));
}

function escaped(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  return units.map((unit) => `\\u${unit}`).join('');
}
