import { type Frame, ProtocolError } from './frames.js';

/** Above the 64 levels that the host stores, so that the host is the one to say what is too deep. */
const MAX_DEPTH = 128;
const TAG = '$';

type Plain = Record<string, unknown>;

/**
 * JSON, with a tag for each thing that JSON would lose. No value can refer to another, so a small frame
 * cannot unfold into a large one. Throws on a cycle.
 */
export function encode(value: unknown): Frame {
  const buffers: Uint8Array[] = [];

  const pack = (item: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new RangeError('It refers to itself, or is nested too deeply.');
    if (item === undefined) return { [TAG]: 'undefined' };
    if (typeof item === 'bigint') return { [TAG]: 'bigint', value: String(item) };
    if (typeof item === 'number' && !Number.isFinite(item)) return { [TAG]: 'number', value: String(item) };
    if (typeof item !== 'object' || item === null) return item;

    if (isDate(item)) return { [TAG]: 'date', value: String(item.getTime()) };
    if (ArrayBuffer.isView(item)) {
      buffers.push(new Uint8Array(item.buffer, item.byteOffset, item.byteLength));
      return { [TAG]: 'bytes', value: item.byteLength };
    }
    if ('toJSON' in item && typeof item.toJSON === 'function') return pack(item.toJSON(), depth + 1);
    if (Array.isArray(item)) return Array.from(item, (entry) => pack(entry, depth + 1));

    if (isFlat(item)) return item;
    const entries = Object.entries(item).map(([key, entry]) => [key, pack(entry, depth + 1)]);
    const packed: unknown = Object.fromEntries(entries);
    return Object.hasOwn(item, TAG) ? { [TAG]: 'object', value: packed } : packed;
  };

  const text = Buffer.from(JSON.stringify(pack(value, 0)));
  return { text, binary: Buffer.concat(buffers) };
}

/** Whatever the bytes are, it gives a value or throws a `ProtocolError`. */
export function decode({ text, binary }: Frame): unknown {
  let offset = 0;

  const nextBytes = (length: unknown): Buffer => {
    if (!Number.isInteger(length) || Number(length) < 0 || offset + Number(length) > binary.length) {
      throw new RangeError('its bytes are missing');
    }
    return binary.subarray(offset, (offset += Number(length)));
  };

  const unpackEntries = (object: Plain, depth: number): Plain =>
    Object.fromEntries(Object.entries(object).map(([key, entry]) => [key, unpack(entry, depth + 1)]));

  const unpack = (item: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new RangeError('it is nested too deeply');
    if (Array.isArray(item)) return item.map((entry) => unpack(entry, depth + 1));
    if (!isPlain(item)) return item;
    if (isFlat(item)) return item;
    if (!Object.hasOwn(item, TAG)) return unpackEntries(item, depth);

    const { [TAG]: tag, value } = item;
    if (tag === 'bytes') return nextBytes(value);
    if (tag === 'object' && isPlain(value)) return unpackEntries(value, depth);
    return scalarOf(tag, value);
  };

  try {
    return unpack(JSON.parse(text.toString()), 0);
  } catch (cause) {
    throw new ProtocolError('It sent a frame that cannot be read', { cause });
  }
}

/** Reading a longer run of digits as a BigInt takes more than linear time. */
const MAX_SCALAR_LENGTH = 1_000;

function scalarOf(tag: unknown, value: unknown): unknown {
  if (tag === 'undefined') return undefined;
  if (typeof value === 'string' && value.length <= MAX_SCALAR_LENGTH) {
    if (tag === 'bigint') return BigInt(value);
    if (tag === 'number') return Number(value);
    if (tag === 'date') return new Date(Number(value));
  }
  throw new TypeError('it has an unknown tag');
}

export function isPlain(value: unknown): value is Plain {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON keeps all of it. Most rows of a query are such, and copying many of them would stall the host. */
function isFlat(object: object): boolean {
  const isKept = (value: unknown): boolean =>
    value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  return !Object.hasOwn(object, TAG) && Object.values(object).every(isKept);
}

function isDate(value: object): value is Date {
  return Object.prototype.toString.call(value) === '[object Date]';
}
