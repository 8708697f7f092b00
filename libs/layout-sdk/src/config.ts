import type { ZodObject, ZodType } from 'zod';

type Schemas = Record<string, ZodObject>;

/** What `src/config.ts` default-exports. */
export interface PluginConfig<
  Settings extends ZodType | undefined = ZodType | undefined,
  Storage extends Schemas = Schemas,
> {
  /** The schema of what the owner may set, for each agent. */
  settings: Settings;
  /** The schema of each collection, by its name. */
  storage: Storage;
}

/** Add `config: typeof config` to it in `src/config.ts`, and every tool's `settings` and `storage` are typed. */
export interface Register {}

export type RegisteredConfig = Register extends { config: infer Config extends PluginConfig }
  ? Config
  : PluginConfig;

/** Declares the plugin's settings and collections. Both are optional. */
export function defineConfig<
  Settings extends ZodType | undefined = undefined,
  Storage extends Schemas = Record<never, never>,
>(config: { settings?: Settings; storage?: Storage }): PluginConfig<Settings, Storage> {
  // A key that is misspelt stays, for the loader to refuse.
  return { ...config, settings: config.settings as Settings, storage: config.storage ?? ({} as Storage) };
}
