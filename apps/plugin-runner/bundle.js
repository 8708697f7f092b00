// Builds dist/plugin-runner, the one folder of Steward that a confined plugin can read.
import { build } from 'esbuild';

const common = {
  bundle: true,
  platform: 'node',
  conditions: ['steward-source'],
  // Every cold call parses it. Names are kept, for the sake of a plugin's stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};

await build({
  ...common,
  entryPoints: { main: 'apps/plugin-runner/src/main.ts', sdk: 'libs/plugin-sdk/src/index.ts' },
  format: 'esm',
  splitting: true,
  outExtension: { '.js': '.mjs' },
  outdir: 'dist/plugin-runner',
});

// What the runner requires on first use, where Node will look for it.
await build({
  ...common,
  entryPoints: {
    'ajv/index': 'ajv',
    'ajv/dist/2019': 'ajv/dist/2019.js',
    'ajv/dist/2020': 'ajv/dist/2020.js',
    'zod-to-json-schema/index': 'zod-to-json-schema',
  },
  format: 'cjs',
  outdir: 'dist/plugin-runner/node_modules',
});
