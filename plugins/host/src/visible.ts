/** Spells out the characters that could hide or reorder part of a command on the owner's screen. */
export function visible(text: string): string {
  return text.replaceAll(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => {
      return `\\u{${character.codePointAt(0)?.toString(16)}}`;
    },
  );
}

export function visiblePath(path: string): string {
  return visible(path).replaceAll('\n', '\\n');
}
