const CODE = /```[^]*?(?:```|$)|`[^`\n]*`/g;
const MENTION = /(?<![\p{L}\p{N}_@./-])@([a-z][a-z0-9]*(?:-[a-z0-9]+)*)(?![\p{L}\p{N}_@/])/giu;
/** The mentions that open a line, with any bullet, bold and commas around them. */
const ADDRESS = /^[ *-]{0,8}(?:\d{1,2}\. )?(?:\*{0,2}@[a-z0-9-]{1,20}[*, &]{0,4}(?:and )?){1,12}/gim;

/** The handles named anywhere outside code, in order, each once. */
export function mentionsIn(text: string): string[] {
  const prose = text.replaceAll(CODE, '…');
  return [...new Set(prose.matchAll(MENTION).map(([, handle = '']) => handle.toLowerCase()))];
}

/**
 * The handles with which a line begins. A model credits its colleagues by name all the time, and each such
 * mention would start a turn, which would be credited in its turn.
 */
export function addresseesIn(text: string): string[] {
  const addresses = text.replaceAll(CODE, '…').match(ADDRESS) ?? [];
  return mentionsIn(addresses.join('\n'));
}
