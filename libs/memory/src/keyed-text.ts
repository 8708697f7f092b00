/** A preference says little without its key. */
export function keyedText({ key, text }: { key?: string | null; text: string }): string {
  return key ? `${key}: ${text}` : text;
}
