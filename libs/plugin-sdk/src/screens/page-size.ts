const MAX_LEVELS = 12;
const MAX_NODES = 400;
const MAX_LENGTH = 65_536;

/** The keys under which components hold components. */
const BODIES = new Set(['body', 'detail']);

/** Why a descriptor is too large to be a screen. It is asked first, since a schema would follow a cycle for ever. */
export function faultInSize(page: unknown): string | undefined {
  const ancestors = new Set<object>();
  let nodes = 0;

  function faultAt(node: unknown, path: string[], level: number): string | undefined {
    if (typeof node !== 'object' || node === null) return undefined;
    const where = path.join('.');
    if (ancestors.has(node)) return `${where}: contains itself`;
    if (level > MAX_LEVELS) return `${where}: is more than ${MAX_LEVELS} components deep`;
    if (++nodes > MAX_NODES) return `${where}: is past the limit of ${MAX_NODES} objects and arrays`;

    ancestors.add(node);
    const childLevel = Array.isArray(node) && BODIES.has(path.at(-1) ?? '') ? level + 1 : level;
    for (const [key, child] of Object.entries(node)) {
      const fault = faultAt(child, [...path, key], childLevel);
      if (fault) return fault;
    }
    ancestors.delete(node);
    return undefined;
  }

  const fault = faultAt(page, [], 0);
  if (fault) return fault;
  return (JSON.stringify(page) ?? '').length > MAX_LENGTH ? `It is over ${MAX_LENGTH} characters` : undefined;
}
