import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { PluginManifest } from '#libs/plugin-sdk';
import type { Launch } from '#libs/plugin-wire';

const HOST_PACKAGE = /^(steward-host|@buddi\/core)(?<subpath>\/.*)?$/;

/** Bundled beside this file and sharing its chunks, so a plugin's classes are the runner's own. */
const SDK_URL = new URL('sdk.mjs', import.meta.url).href;

export async function importManifest({ entry, exportName = 'manifest' }: Launch): Promise<PluginManifest> {
  registerHooks({
    resolve(specifier, context, next) {
      const match = HOST_PACKAGE.exec(specifier);
      if (!match) return next(specifier, context);
      if (match.groups?.subpath === '/plugin') return { url: SDK_URL, format: 'module', shortCircuit: true };
      throw new Error(`It imports ${specifier}. A plugin may import only ${match[1]}/plugin.`);
    },
  });
  const exported = await import(pathToFileURL(entry).href);
  // What a CommonJS module exports arrives as its default.
  const manifest = exported[exportName] ?? exported.default?.[exportName] ?? exported.default;
  if (!manifest) throw new Error(`Its entry point exports neither ${exportName} nor a default.`);
  return manifest;
}
