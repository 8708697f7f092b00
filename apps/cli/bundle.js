// Folds the compiled commands and Nest into one file. Finding and reading Nest's many files was most of a command's time.
import { dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const COMMANDS = resolve('dist/apps/cli/src/cli.module.js');

/** What a command loads on demand stays where it is. */
const onDemand = {
  name: 'on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import' || path.startsWith('./')) return undefined;
      const isRelative = path.startsWith('../');
      return {
        path: isRelative ? relative(dirname(COMMANDS), resolve(resolveDir, path)) : path,
        external: true,
      };
    });
  },
};

await build({
  entryPoints: [COMMANDS],
  outfile: COMMANDS,
  allowOverwrite: true,
  bundle: true,
  platform: 'node',
  format: 'esm',
  keepNames: true,
  minifyWhitespace: true,
  lineLimit: 200,
  plugins: [onDemand],
  // nest-commander's dependencies ask for these on paths that Steward never takes.
  external: ['prettier', 'typescript'],
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
});
