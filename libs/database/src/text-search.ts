// Postgres's own parser needs one language per column and cannot split Chinese, Japanese or Thai. So words
// are found here, and Postgres is handed finished tsvector and tsquery literals.

const MAX_TEXT_LENGTH = 250_000;
const MAX_WORD_LENGTH = 48;
const MAX_QUERY_WORDS = 32;
/** Postgres refuses a tsvector of 1 MiB, and keeps no position past 16,383. */
const MAX_VECTOR_BYTES = 500_000;
const MAX_POSITION = 16_383;
const MAX_POSITIONS_PER_WORD = 8;

/** Up to 2,000 characters, ending at a space if there is one. The segmenter slows down on longer input. */
const CHUNK = /.{1,2000}(?=\s|$)|.{1,2000}/gsu;
const LETTERS = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowels. In other scripts a mark is a letter. */
const OPTIONAL_MARKS = /[[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]&&\p{M}]/gv;
const HAN = /\p{Script=Han}/gu;
const SYLLABIC = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Katakana}]/u;
const PLAIN_SPELLING: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ł: 'l',
  ı: 'i',
  ς: 'σ',
};

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** A tsvector literal, to be stored as `$1::tsvector`. Only the first 250,000 characters are read. */
export function searchableText(text: string): string {
  const positions = new Map<string, number[]>();
  let bytes = 0;
  let position = 0;
  for (const word of wordsOf(text)) {
    position = Math.min(position + 1, MAX_POSITION);
    for (const lexeme of new Set([word, ...(word.match(HAN) ?? [])])) {
      const seenAt = positions.get(lexeme) ?? [];
      if (seenAt.length >= MAX_POSITIONS_PER_WORD) continue;
      bytes += seenAt.length === 0 ? Buffer.byteLength(lexeme) + 8 : 2;
      positions.set(lexeme, [...seenAt, position]);
    }
    if (bytes > MAX_VECTOR_BYTES) break;
  }
  return Array.from(positions, ([lexeme, seenAt]) => `'${lexeme}':${seenAt.join(',')}`).join(' ');
}

/** A tsquery literal that needs every word, to be used as `$1::tsquery`. Undefined when the text has no words. */
export function searchQuery(text: string): string | undefined {
  return searchTerms(text).join(' & ') || undefined;
}

/** One tsquery literal for each distinct word, for a ranking that weighs the words apart. */
export function searchTerms(text: string): string[] {
  const words = new Set<string>();
  for (const word of wordsOf(text)) {
    if (words.add(word).size === MAX_QUERY_WORDS) break;
  }
  return Array.from(words, (word) => `(${formsOf(word).join(' | ')})`);
}

/** Most languages inflect at the end of a word, so a loose ending stands in for a stemmer. */
function formsOf(word: string): string[] {
  const letters = Array.from(word);
  const start = (length: number): string => `'${letters.slice(0, length).join('')}'`;
  const exact = `'${word}'`;
  const han = word.match(HAN);
  // The segmenter may cut the same characters differently in a query and in a sentence.
  if (han) return [`${exact}:*`, `(${han.map((character) => `'${character}'`).join(' & ')})`];
  if (SYLLABIC.test(word)) return [`${exact}:*`, start(Math.max(2, letters.length - 1))];
  if (letters.length < 3 || /\d/.test(word)) return [exact];

  const stem = start(Math.max(4, Math.floor(letters.length * 0.75)));
  const shorter = [letters.length - 1, letters.length - 2].filter((length) => length >= 3);
  return [exact, `${stem}:*`, ...shorter.map(start)];
}

/** Only letters, digits and marks come out, so a word needs no escaping inside a literal. */
function* wordsOf(text: string): Generator<string> {
  for (const [chunk] of text.slice(0, MAX_TEXT_LENGTH).matchAll(CHUNK)) {
    for (const { segment, isWordLike } of segmenter.segment(chunk)) {
      if (!isWordLike) continue;
      for (const [word] of fold(segment).matchAll(LETTERS)) {
        yield word.length > MAX_WORD_LENGTH ? Array.from(word).slice(0, MAX_WORD_LENGTH).join('') : word;
      }
    }
  }
}

function fold(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_SPELLING[letter] ?? letter)
    .normalize('NFC');
}
