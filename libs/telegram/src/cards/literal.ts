/** What draws nothing or reorders its neighbours, and three combining marks that Telegram deletes. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|\u030A|\u0333|\u033F/gu;

/** Text that a decision rests on, with each character that could disguise it spelled out. */
export function literal(text: string): string {
  return text.replaceAll(UNSEEN, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `‹U+${hex.padStart(4, '0')}›`;
  });
}
