import type { Json } from '#libs/kernel';

export type Schema = { [keyword: string]: Json };

const MAX_NODES = 5_000;
const MAX_STATED_SIZE = 500;
const COMBINATORS = ['allOf', 'anyOf', 'oneOf'];
const REFUSED_AT_ROOT = ['$schema', ...COMBINATORS, 'not', 'enum', 'if', 'then', 'else'];
const SIZE_KEYWORDS = ['minLength', 'maxLength', 'minItems', 'maxItems'];
const PLAIN_KEYWORDS = ['description', 'minimum', 'maximum', ...SIZE_KEYWORDS];

/**
 * Providers want a plain object at the root. Like `reduced`, this only ever loosens a schema: the
 * arguments are checked against the original.
 */
export function withPlainRoot(schema: Schema): Schema {
  const branches = COMBINATORS.flatMap((keyword) => schemasIn(schema[keyword]));
  const fields = [schema, ...branches.map((branch) => followed(branch, schema))].flatMap(propertiesOf);
  const properties = [...Map.groupBy(fields, ([name]) => name)].map(([name, entries]) => {
    const variants = entries.map(([, variant]) => variant);
    return [name, variants.length > 1 ? { anyOf: variants } : variants[0]];
  });
  const kept = Object.entries(schema).filter(([keyword]) => !REFUSED_AT_ROOT.includes(keyword));
  return { ...Object.fromEntries(kept), type: 'object', properties: Object.fromEntries(properties) };
}

/** llama.cpp unrolls each size limit into its grammar, and gives up on all tools if one is large. */
export function withoutLargeSizes(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (keyword, value: Json) => {
    const isLarge = typeof value === 'number' && value > MAX_STATED_SIZE && SIZE_KEYWORDS.includes(keyword);
    return isLarge ? undefined : value;
  });
}

/** The schema in the few keywords that Gemini knows. Throws when it has no such form. */
export function reduced(root: Schema): Schema {
  let nodeCount = 0;

  function reduce(node: Json | undefined, openRefs: string[]): Schema {
    if (++nodeCount > MAX_NODES) throw new Error(`its schema expands to more than ${MAX_NODES} parts`);
    if (!isSchema(node)) return {};
    if (typeof node.$ref === 'string') {
      return openRefs.includes(node.$ref) ? {} : reduce(followed(node, root), [...openRefs, node.$ref]);
    }
    const child = (value: Json | undefined): Schema => reduce(value, openRefs);
    const own = reduceOwnKeywords(node, child);
    const branches = schemasIn(node.anyOf ?? node.oneOf).map(child);
    const whole = branches.length > 0 && !own.type ? { ...own, ...eitherOf(branches) } : own;
    return schemasIn(node.allOf).map(child).reduce(merged, whole);
  }

  return reduce(root, []);
}

function reduceOwnKeywords(node: Schema, child: (value: Json | undefined) => Schema): Schema {
  const plain = Object.fromEntries(
    Object.entries(node).filter(([keyword]) => PLAIN_KEYWORDS.includes(keyword)),
  );
  const values = 'const' in node ? [node.const ?? null] : node.enum;
  if (Array.isArray(values)) {
    if (values.every((value) => typeof value === 'string')) return { ...plain, type: 'string', enum: values };
    // Gemini enumerates only strings, so other values go where the model can still read them.
    const allowed = `One of ${JSON.stringify(values)}.`;
    plain.description = typeof node.description === 'string' ? `${node.description} ${allowed}` : allowed;
  }
  const types = [node.type ?? (node.properties ? 'object' : [])].flat();
  return { ...plain, ...eitherOf(types.map((type) => shapeOf(type, node, child))) };
}

function shapeOf(type: Json, node: Schema, child: (value: Json | undefined) => Schema): Schema {
  if (type === 'array') {
    const items = [node.prefixItems ?? [], node.items ?? []].flat();
    return { type, items: eitherOf(items.filter(isSchema).map(child)) };
  }
  if (type !== 'object') return { type };
  const properties = Object.fromEntries(propertiesOf(node).map(([name, value]) => [name, child(value)]));
  const required = stringsIn(node.required).filter((name) => Object.hasOwn(properties, name));
  return { type, properties, ...(required.length > 0 && { required }) };
}

function eitherOf(branches: Schema[]): Schema {
  const others = branches.filter(({ type }) => type !== 'null');
  const either = others.length > 1 ? { anyOf: others } : others[0];
  return { ...either, ...(others.length < branches.length && { nullable: true }) };
}

function merged(first: Schema, second: Schema): Schema {
  if (!first.properties || !second.properties) return { ...second, ...first };
  const properties = Object.fromEntries([first, second].flatMap(propertiesOf));
  const required = [...new Set([first, second].flatMap((schema) => stringsIn(schema.required)))];
  return { ...second, ...first, properties, required };
}

/** The node with its `$ref` replaced by what it points to. */
function followed({ $ref, ...siblings }: Schema, root: Schema): Schema {
  if (typeof $ref !== 'string') return siblings;
  const [origin, ...path] = $ref.split('/');
  let target: Json | undefined = origin === '#' ? root : undefined;
  for (const segment of path) {
    const key = decodeURIComponent(segment).replaceAll('~1', '/').replaceAll('~0', '~');
    if (Array.isArray(target)) target = target[Number(key)];
    else target = isSchema(target) ? target[key] : undefined;
  }
  if (!isSchema(target)) throw new Error(`its schema refers to ${$ref}, which cannot be written in place`);
  return { ...target, ...siblings };
}

function propertiesOf({ properties }: Schema): [string, Json][] {
  return isSchema(properties) ? Object.entries(properties) : [];
}

function schemasIn(list: Json | undefined): Schema[] {
  return Array.isArray(list) ? list.filter(isSchema) : [];
}

function stringsIn(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

export function isSchema(value: Json | undefined): value is Schema {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
