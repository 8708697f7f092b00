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

// One build for each format, since a layout plugin is given the whole of zod and any other should not parse that.
const RUNNERS = [
  { main: 'apps/plugin-runner/src/main.ts', sdk: 'libs/plugin-sdk/src/index.ts' },
  {
    layout: 'apps/plugin-runner/src/layout/main.ts',
    'layout-sdk': 'libs/layout-sdk/src/index.ts',
    zod: 'zod',
  },
];

for (const entryPoints of RUNNERS) {
  await build({
    ...common,
    entryPoints,
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    outdir: 'dist/plugin-runner',
  });
}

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
