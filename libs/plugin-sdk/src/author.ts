/** Who made a plugin. */
export interface PluginAuthor {
  /** At most `AUTHOR_NAME_MAX` characters. */
  name: string;
  /** An `https:` address, to which the name links. */
  url?: string;
}

/** The most characters in an author's name. */
export const AUTHOR_NAME_MAX = 80;

const URL_MAX = 2_000;

/** Checks a manifest's `author`, which may be absent. `where` names the field in the message. */
export function parsePluginAuthor(
  value: unknown,
  where: string,
): { ok: true; author: PluginAuthor | undefined } | { ok: false; message: string } {
  if (value === undefined || value === null) return { ok: true, author: undefined };
  if (!isRecord(value)) return { ok: false, message: `${where} must be an object with a name.` };
  const { name, url, ...others } = value;
  const [stray] = Object.keys(others);
  if (stray) return { ok: false, message: `${where} has the field ${stray}. It takes only name and url.` };
  if (typeof name !== 'string' || !name.trim() || name.trim().length > AUTHOR_NAME_MAX) {
    return { ok: false, message: `${where}.name must be text of 1 to ${AUTHOR_NAME_MAX} characters.` };
  }
  if (url === undefined) return { ok: true, author: { name: name.trim() } };
  if (!isHttpsUrl(url)) return { ok: false, message: `${where}.url must be an https address.` };
  return { ok: true, author: { name: name.trim(), url } };
}

/**
 * Reads the `author` of a package.json, as an object or as npm's `Name <email> (url)`. The email is dropped,
 * and so is an address that is not `https:`.
 */
export function authorOfPackageJson(value: unknown): PluginAuthor | undefined {
  const person = typeof value === 'string' ? splitPerson(value) : value;
  if (!isRecord(person) || typeof person.name !== 'string') return undefined;
  const name = person.name.trim().slice(0, AUTHOR_NAME_MAX);
  if (!name) return undefined;
  return isHttpsUrl(person.url) ? { name, url: person.url } : { name };
}

/** A sentence when a manifest and its package.json both name an author, and not the same one. */
export function pluginAuthorMismatch(
  plugin: string,
  manifestAuthor: PluginAuthor | undefined,
  packageAuthor: PluginAuthor | undefined,
): string | undefined {
  if (!manifestAuthor || !packageAuthor || manifestAuthor.name === packageAuthor.name) return undefined;
  return `The manifest of ${plugin} is by "${manifestAuthor.name}", but its package.json is by "${packageAuthor.name}". The two must match.`;
}

function splitPerson(text: string): Record<string, unknown> {
  return { name: text.split(/[<(]/, 1)[0], url: /\(([^()]*)\)/.exec(text)?.[1]?.trim() };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isHttpsUrl(value: unknown): value is string {
  return typeof value === 'string' && value.length <= URL_MAX && URL.parse(value)?.protocol === 'https:';
}
