import type { MessageEntity } from 'grammy/types';

/** Formatting lies beside the text and not in it, so no character ever needs escaping. */
export interface RichText {
  text: string;
  entities: MessageEntity[];
}

export type Style =
  | { type: 'bold' | 'italic' | 'strikethrough' | 'code' | 'blockquote' }
  | { type: 'pre'; language?: string }
  | { type: 'text_link'; url: string };

const MAX_URL_LENGTH = 2_000;

export function plain(text: string): RichText {
  return { text, entities: [] };
}

export function styled({ text, entities }: RichText, ...styles: Style[]): RichText {
  const whole = text ? styles.map((style) => ({ ...style, offset: 0, length: text.length })) : [];
  return { text, entities: [...whole, ...entities] };
}

export function bold(text: string): RichText {
  return styled(plain(text), { type: 'bold' });
}

/** Telegram refuses a link that is not to a public web address, so such an address is written out. */
export function linked(label: RichText, url: string): RichText {
  const { protocol = '', hostname = '' } = URL.parse(url) ?? {};
  const isAccepted = /^https?:$/.test(protocol) && /\.[a-z]/.test(hostname) && url.length <= MAX_URL_LENGTH;
  if (!label.text.trim() || label.text === url) return plain(url);
  if (!isAccepted) return joined([label, plain(` (${url})`)]);
  return styled(without(label, 'code', 'text_link'), { type: 'text_link', url });
}

export function without({ text, entities }: RichText, ...types: MessageEntity['type'][]): RichText {
  return { text, entities: entities.filter(({ type }) => !types.includes(type)) };
}

/** Empty pieces are left out. */
export function joined(pieces: RichText[], separator = ''): RichText {
  const whole = plain('');
  for (const { text, entities } of pieces) {
    if (!text) continue;
    if (whole.text) whole.text += separator;
    const start = whole.text.length;
    for (const entity of entities) whole.entities.push({ ...entity, offset: start + entity.offset });
    whole.text += text;
  }
  return whole;
}

export function paragraphs(...pieces: RichText[]): RichText {
  return joined(pieces, '\n\n');
}

/** Formatting that crosses either end is closed there. */
export function sliced({ text, entities }: RichText, start: number, end: number): RichText {
  const inside = entities.filter(({ offset, length }) => offset < end && offset + length > start);
  return {
    text: text.slice(start, end),
    entities: inside.map((entity) => {
      const from = Math.max(entity.offset, start);
      const to = Math.min(entity.offset + entity.length, end);
      return { ...entity, offset: from - start, length: to - from };
    }),
  };
}

/** With no formatting, and the address of each link on a line at the end. */
export function unformatted({ text, entities }: RichText): RichText {
  return plain(text + entities.map(footnoteOf).join(''));
}

export function footnoteOf(entity: MessageEntity): string {
  return entity.type === 'text_link' ? `\n${entity.url}` : '';
}
