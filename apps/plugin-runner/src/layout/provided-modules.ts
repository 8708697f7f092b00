import { registerHooks, setSourceMapsSupport } from 'node:module';
import { LAYOUT_SDKS } from '#libs/plugin-guest';

/** Bundled beside the runner and sharing its chunks, so there is one zod and one SDK in the process. */
const PROVIDED = new Map([['zod', 'zod.mjs'], ...LAYOUT_SDKS.map((sdk) => [sdk, 'layout-sdk.mjs'] as const)]);

/** Lets compiled code import what the compiler left for the host to supply. */
export function provideModules(): void {
  // So that a stack names the author's files and lines.
  setSourceMapsSupport(true, { nodeModules: true });
  registerHooks({
    resolve(specifier, context, next) {
      const file = PROVIDED.get(specifier);
      if (!file) return next(specifier, context);
      return { url: new URL(file, import.meta.url).href, format: 'module', shortCircuit: true };
    },
  });
}
