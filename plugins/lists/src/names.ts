/** Equal for two spellings of one item. Accents count, since they can make another word. */
export function itemKey(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** "To-do", "to do" and "ToDo" are one list. */
export function listKey(name: string): string {
  return itemKey(name).replaceAll(/[\s\p{Pd}_'’]/gu, '') || name;
}

/** Whether each word of the query starts a word of the text, accents aside: "egg" is in "Free-range eggs". */
export function mentions(text: string, query: string): boolean {
  const words = wordsOf(text);
  const wanted = wordsOf(query);
  return wanted.length > 0 && wanted.every((start) => words.some((word) => word.startsWith(start)));
}

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

function wordsOf(text: string): string[] {
  const unaccented = itemKey(text)
    .normalize('NFD')
    .replaceAll(/[\u0300-\u036f]/g, '');
  return [...WORDS.segment(unaccented)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}
