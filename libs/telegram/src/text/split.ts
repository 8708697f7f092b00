import { footnoteOf, type RichText, sliced } from './rich-text.js';

/** In UTF-16 units, which is also how JavaScript counts. */
export const MAX_MESSAGE_LENGTH = 4_096;

/** Telegram silently drops the formatting after these, links included. */
const MAX_ENTITIES = 100;

/** The best first. */
const BREAKS = ['\n\n', '\n', ' '];

/** Enough to see where the character at a cut begins, however many code points it joins. */
const CLUSTER_REACH = 64;

const graphemes = new Intl.Segmenter();

/** Parts that each fit a message, with or without their formatting. Only white space is left out. */
export function* split(whole: RichText, limit = MAX_MESSAGE_LENGTH): Generator<RichText> {
  for (let start = 0; start < whole.text.length;) {
    const room = roomIn(sliced(whole, start, start + limit), limit);
    const { length, gap } = cutOf(whole.text.slice(start, start + room + CLUSTER_REACH), room);
    const part = sliced(whole, start, start + length);
    if (part.text.trim()) yield part;
    start += length + gap;
  }
}

function roomIn({ entities }: RichText, limit: number): number {
  let room = limit;
  for (const [index, entity] of entities.entries()) {
    if (entity.offset >= room) break;
    const left = room - footnoteOf(entity).length;
    if (index >= MAX_ENTITIES || left <= entity.offset) return Math.max(entity.offset, 1);
    room = left;
  }
  return room;
}

function cutOf(text: string, room: number): { length: number; gap: number } {
  if (text.length <= room) return { length: text.length, gap: 0 };
  for (const mark of BREAKS) {
    const length = text.lastIndexOf(mark, room);
    if (length >= room / 2) return { length, gap: mark.length };
  }
  const clusterStart = graphemes.segment(text).containing(room)?.index ?? 0;
  if (clusterStart > 0) return { length: clusterStart, gap: 0 };
  const isInsidePair = !text.slice(0, room).isWellFormed();
  return { length: isInsidePair ? Math.max(room - 1, 2) : room, gap: 0 };
}
