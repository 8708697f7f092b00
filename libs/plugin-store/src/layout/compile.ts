import { basename } from 'node:path';
import type { BuildFailure, BuildOptions } from 'esbuild';
import pLimit from 'p-limit';
import { messageOf, withDeadline } from '#libs/kernel';
import type { Fault } from '#libs/plugin-guest';
import { withinMemory } from './memory-limit.js';
import { faultOf, Sources } from './sources.js';
import type { Tree } from './tree.js';

const LIMIT_MS = 30_000;
const MEMORY_MEBIBYTES = 1_024;
/** A few lines can fold into any amount of output, so the limit on the source does not bound it. */
const OUTPUT_MEBIBYTES = 32;

const OPTIONS = {
  bundle: true,
  // A module for each entry, so that one which fails on import does not hide the faults of the others.
  splitting: true,
  format: 'esm',
  platform: 'node',
  tsconfigRaw: {},
  sourcemap: 'inline',
  sourcesContent: false,
  absWorkingDir: '/',
  outdir: '/',
  outExtension: { '.js': '.mjs' },
  write: false,
  logLevel: 'silent',
} as const satisfies BuildOptions;

/** esbuild's process is shared, and each compilation ends it, so that it takes no memory between installs. */
const oneAtATime = pLimit(1);

export interface Compilation {
  /** The module of each entry that compiled. */
  modules: Map<string, string>;
  /** The text of every module, by name. */
  output: Map<string, string>;
  faults: Fault[];
}

/** Runs none of the code, and writes nothing. */
export function compile(tree: Tree, entries: string[]): Promise<Compilation> {
  return oneAtATime(async () => {
    const esbuild = await import('esbuild');
    try {
      return await withinMemory(MEMORY_MEBIBYTES, (signal) =>
        withDeadline(LIMIT_MS, () => buildWhatCan(esbuild.build, tree, entries), signal),
      );
    } catch (error) {
      const problem = `The compiler gave up on it: ${messageOf(error)}`;
      return nothingBut([
        { file: 'src', problem, fix: 'Look for code that is very large or deeply nested.' },
      ]);
    } finally {
      await esbuild.stop();
    }
  });
}

/** A failed build gives no output, so it is tried again without the entries that its faults reach. */
async function buildWhatCan(
  build: typeof import('esbuild').build,
  tree: Tree,
  entries: string[],
): Promise<Compilation> {
  if (entries.length === 0) return nothingBut([]);
  const sources = new Sources(tree);
  const entryPoints = entries.map((file, index) => ({ in: file, out: `entry-${index}` }));
  try {
    const { outputFiles } = await build({ ...OPTIONS, entryPoints, plugins: [sources.plugin] });
    const bytes = outputFiles.reduce((sum, { contents }) => sum + contents.byteLength, 0);
    if (bytes > OUTPUT_MEBIBYTES * 2 ** 20)
      throw new Error(`It compiles to more than ${OUTPUT_MEBIBYTES} MiB.`);
    return {
      modules: new Map(entryPoints.map((entry) => [entry.in, `${entry.out}.mjs`])),
      output: new Map(outputFiles.map(({ path, text }) => [basename(path), text])),
      faults: [],
    };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const faults = error.errors.map(faultOf);
    const broken = sources.dependentsOf(faults.map(({ file }) => file));
    const sound = entries.filter((file) => !broken.has(file));
    const rest = await buildWhatCan(build, tree, sound.length < entries.length ? sound : []);
    return { ...rest, faults: [...faults, ...rest.faults] };
  }
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return Array.isArray(Object(error).errors);
}

function nothingBut(faults: Fault[]): Compilation {
  return { modules: new Map(), output: new Map(), faults };
}
