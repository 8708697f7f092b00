/** What the Bot API documents as its limits, with the words in which it refuses. */

export const MEGABYTE = 1024 * 1024;

export interface Entity {
  type: string;
  offset: number;
  length: number;
  url?: string;
}

export interface Keyboard {
  inline_keyboard: { text: string; callback_data?: string }[][];
}

export class ApiError extends Error {
  constructor(
    readonly code: number,
    description: string,
    readonly parameters?: { retry_after: number },
  ) {
    super(description);
  }
}

export const badRequest = (why: string) => new ApiError(400, `Bad Request: ${why}`);

const EMPHASES = ['bold', 'italic', 'underline', 'strikethrough', 'spoiler'];
const HTML_TAGS = /<\/?(b|strong|i|em|u|ins|s|strike|del|a|code|pre|blockquote|span|tg-\w+)( [^<>]*)?>/g;

export function checkText(text: string, entities: Entity[] = [], parseMode?: string) {
  if (!text.isWellFormed()) throw badRequest('strings must be encoded in UTF-8');
  if (!text.trim()) throw badRequest('message text is empty');
  if (text.length > 4096) throw badRequest('message is too long');
  if (parseMode) checkMarkup(text, parseMode);
  if (entities.length > 100) throw badRequest('ENTITIES_TOO_LONG');
  for (const entity of entities) checkEntity(text, entity, entities);
}

export function checkCaption(caption = '') {
  if (caption.length > 1024) throw badRequest('message caption is too long');
}

export function checkKeyboard(keyboard?: Keyboard) {
  const buttons = keyboard?.inline_keyboard.flat() ?? [];
  if (buttons.length > 100) throw badRequest('reply markup is too long');
  for (const { text, callback_data: data = '' } of buttons) {
    if (!text.trim()) throw badRequest("can't parse inline keyboard button: text is empty");
    if (!data || Buffer.byteLength(data) > 64) throw badRequest('BUTTON_DATA_INVALID');
  }
}

export function checkUpload(kind: string, name: string, bytes: Buffer) {
  if (bytes.length === 0) throw badRequest('file must be non-empty');
  if (bytes.length > 50 * MEGABYTE) throw new ApiError(413, 'Request Entity Too Large');
  if (kind === 'audio' && !/\.(mp3|m4a)$/.test(name)) throw badRequest('wrong type of the audio');
  if (kind !== 'photo') return;
  if (bytes.length > 10 * MEGABYTE) throw badRequest('file is too big for a photo');
  if (bytes.toString('latin1', 1, 4) !== 'PNG') return;
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width + height > 10_000 || Math.max(width / height, height / width) > 20) {
    throw badRequest('PHOTO_INVALID_DIMENSIONS');
  }
}

function checkMarkup(text: string, parseMode: string) {
  const isBroken =
    parseMode === 'HTML'
      ? text.replaceAll(HTML_TAGS, '').includes('<')
      : ['_', '*', '`'].some((mark) => text.replaceAll(/\\./g, '').split(mark).length % 2 === 0);
  if (isBroken) throw badRequest("can't parse entities: an unsupported or unclosed tag");
}

function checkEntity(text: string, entity: Entity, all: Entity[]) {
  const { offset, length, url } = entity;
  const end = offset + length;
  if (offset < 0 || length < 1 || end > text.length) throw badRequest("can't parse entities: out of range");
  if (!text.slice(offset, end).isWellFormed()) {
    throw badRequest("can't parse entities: entity ends in a middle of a UTF-16 symbol");
  }
  if (url !== undefined && !/^https?:\/\/[^/]+\.[a-z]/.test(url)) {
    throw badRequest(`entity URL '${url}' is invalid: Wrong HTTP URL`);
  }
  for (const other of all) {
    const otherEnd = other.offset + other.length;
    if (other === entity || other.offset >= end || otherEnd <= offset) continue;
    const isNested =
      (other.offset >= offset && otherEnd <= end) || (other.offset <= offset && otherEnd >= end);
    if (!isNested || !mayNest(entity.type, other.type)) {
      throw badRequest(`can't parse entities: ${entity.type} overlaps ${other.type}`);
    }
  }
}

function mayNest(...types: [string, string]) {
  if (types.includes('blockquote')) return types[0] !== types[1];
  if (types.includes('code') || types.includes('pre')) return false;
  return types.some((type) => EMPHASES.includes(type));
}
