import { isUtf8 } from 'node:buffer';
import { type Json, messageOf, Refusal, toJson } from '#libs/kernel';

export const MAX_FILE_BYTES = 64 * 1024;
export const TOO_LARGE = `is larger than the limit of ${MAX_FILE_BYTES / 1024} KiB`;

export type SettingValues = Record<string, Json>;

/** By plugin. */
export type SettingsFile = ReadonlyMap<string, SettingValues>;

export function parseSettingsFile(name: string, bytes: Uint8Array): SettingsFile {
  const fault = (problem: string): Refusal => new Refusal('invalid', `${name} ${problem}.`);
  if (!isUtf8(bytes)) throw fault('is not UTF-8 text. Save it as UTF-8');

  let content: Json;
  try {
    content = toJson(JSON.parse(new TextDecoder().decode(bytes).trim() || '{}'));
  } catch (error) {
    throw fault(`is not valid JSON: ${messageOf(error)}`);
  }
  if (!isObject(content)) throw fault('must hold an object, such as {"lists": {"maxItems": 100}}');

  const entries = Object.entries(content).map(([plugin, values]) => {
    if (!isObject(values)) throw fault(`must hold the settings of ${plugin} as an object`);
    return [plugin, values] as const;
  });
  return withoutEmpty(entries);
}

/** Each plugin's values are replaced whole. Refuses a file that would be too large to read. */
export function withChanges(file: SettingsFile, changes: Record<string, SettingValues>): SettingsFile {
  const changed = withoutEmpty([...new Map([...file, ...Object.entries(changes)])]);
  if (Buffer.byteLength(formatSettingsFile(changed)) <= MAX_FILE_BYTES) return changed;
  throw new Refusal('too-large', `With these settings, the file ${TOO_LARGE}.`);
}

export function formatSettingsFile(file: SettingsFile): string {
  return `${JSON.stringify(Object.fromEntries(file), null, 2)}\n`;
}

function withoutEmpty(entries: (readonly [string, SettingValues])[]): SettingsFile {
  return new Map(entries.filter(([, values]) => Object.keys(values).length > 0));
}

export function isObject(value: unknown): value is SettingValues {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
