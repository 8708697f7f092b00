import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { clean } from '#libs/kernel';
import { SkillFault } from '../format/settings.js';

/** Throws a `SkillFault` for anything but a text file within the limit. */
export function readText(path: string, maxBytes: number): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new SkillFault(1, 'It is not a file.');
  if (stats.size > maxBytes)
    throw new SkillFault(1, `It is larger than the limit of ${maxBytes / 1024} KiB.`);
  return decode(readFileSync(path));
}

export function decode(bytes: Buffer): string {
  if (!isUtf8(bytes) || bytes.includes(0)) throw new SkillFault(1, 'It is not UTF-8 text. Save it as UTF-8.');
  return clean(new TextDecoder().decode(bytes));
}
