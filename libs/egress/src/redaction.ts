import { isUtf8 } from 'node:buffer';
import { withBody } from './decompress.js';
import type { Incoming } from './transport.js';

/** Anything shorter turns up in an ordinary answer by chance. */
const MIN_ECHO_LENGTH = 4;

export type Redact = (text: string) => string;

/** Hides the forms in which one request carried a secret, which the scrubber does not all know. */
export function redactorOf(name: string, forms: string[]): Redact {
  const spellings = forms
    .filter((form) => form.length >= MIN_ECHO_LENGTH)
    .flatMap((form) => [form, form.replaceAll('/', String.raw`\/`), encodeURIComponent(form.toWellFormed())])
    .toSorted((a, b) => b.length - a.length);
  if (spellings.length === 0) return (text) => text;
  const pattern = new RegExp(spellings.map((spelling) => RegExp.escape(spelling)).join('|'), 'g');
  return (text) => text.replace(pattern, () => `‹secret:${name}›`);
}

export function redactAnswer(incoming: Incoming, redact: Redact): Incoming {
  const inHead = (text: string): string => asLatin1(redact(text));
  const headers = incoming.headers.map(([name, value]): [string, string] => [name, inHead(value)]);
  return withBody(
    { ...incoming, statusText: inHead(incoming.statusText), headers },
    redactBytes(incoming.body, redact),
  );
}

/** Bytes that hold no secret come back untouched, whatever they encode. */
function redactBytes(bytes: Buffer, redact: Redact): Buffer {
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = bytes.toString(encoding);
  const redacted = redact(text);
  if (redacted === text) return bytes;
  return Buffer.from(encoding === 'utf8' ? redacted : asLatin1(redacted), encoding);
}

/** Headers, and bodies that are not UTF-8, have no place for the marker's quotes. */
function asLatin1(text: string): string {
  return text
    .replaceAll('‹', '<')
    .replaceAll('›', '>')
    .replaceAll(/[\u0100-\uFFFF]/g, '?');
}
