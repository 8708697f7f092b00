import * as z from 'zod';
import { STAMPS } from '#libs/collections';
import { SEGMENT, segmentOf, TOOLSET_LIMITS } from '#libs/plugin-guest';
import { type Flaw, isObject, unknownKeys } from './flaws.js';

const MAX_NAME_LENGTH = 64;

/** What is wrong with the default export of `src/config.ts`. */
export function configFlaws(config: unknown): Flaw[] {
  if (!isObject(config)) {
    return [
      { problem: 'Its default export is not a config.', fix: 'Write: export default defineConfig({ … });' },
    ];
  }
  const flaws = unknownKeys(config, ['settings', 'storage']);
  if (config.settings !== undefined && !(config.settings instanceof z.ZodType)) {
    flaws.push({
      problem: 'Its settings are not a zod schema.',
      fix: 'Write: settings: z.strictObject({ … })',
    });
  }
  return 'storage' in config ? [...flaws, ...storageFlaws(config.storage)] : flaws;
}

function storageFlaws(storage: unknown): Flaw[] {
  if (!isObject(storage) || storage instanceof z.ZodType) {
    const fix = 'Write: storage: { notes: z.object({ … }) }';
    return [{ problem: 'Its storage does not map names to schemas.', fix }];
  }
  const collections = Object.entries(storage);
  if (collections.length > TOOLSET_LIMITS.collections) {
    return [
      {
        problem: `It has ${collections.length} collections.`,
        fix: `Keep at most ${TOOLSET_LIMITS.collections}.`,
      },
    ];
  }
  return collections.flatMap(([name, schema]) => [...nameFlaws(name), ...schemaFlaws(name, schema)]);
}

function nameFlaws(name: string): Flaw[] {
  if (SEGMENT.test(name) && name.length <= MAX_NAME_LENGTH) return [];
  const problem = `"${name}" cannot name a collection. A name is lower-case snake_case, of up to ${MAX_NAME_LENGTH} characters.`;
  return [{ problem, fix: `Rename it to ${segmentOf(name.slice(0, MAX_NAME_LENGTH))}.` }];
}

function schemaFlaws(name: string, schema: unknown): Flaw[] {
  if (!(schema instanceof z.ZodObject)) {
    return [
      { problem: `The collection ${name} is not an object schema.`, fix: 'Declare it with z.object({ … }).' },
    ];
  }
  return STAMPS.filter((stamp) => Object.hasOwn(schema.shape, stamp)).map((stamp) => ({
    problem: `The collection ${name} declares ${stamp}, which the store adds to every record.`,
    fix: `Remove ${stamp} from the schema.`,
  }));
}
