import { posix } from 'node:path';
import type { Message, OnLoadResult, OnResolveArgs, OnResolveResult, Plugin } from 'esbuild';
import { type Fault, SOURCE_PREFIX } from '#libs/plugin-guest';
import { errorsBeforeBundling } from './computed-imports.js';
import { LOADERS, resolveImport } from './imports.js';
import type { Tree } from './tree.js';

/** Outside esbuild's `file` namespace it has no folder in which to find a tsconfig or a source map. */
const NAMESPACE = SOURCE_PREFIX.replace(':', '');

const MAX_MEBIBYTES = 16;

/** Hands esbuild a plugin's files for one build, and remembers which imports which. */
export class Sources {
  private readonly importers = new Map<string, string[]>();
  private bytes = 0;

  constructor(private readonly tree: Tree) {}

  get plugin(): Plugin {
    return {
      name: NAMESPACE,
      setup: (build) => {
        build.onResolve({ filter: /(?:)/ }, (request) => this.resolve(request));
        build.onLoad({ filter: /(?:)/ }, ({ path }) => this.load(path));
      },
    };
  }

  /** These files, and all that import them however indirectly. */
  dependentsOf(files: string[]): Set<string> {
    const dependents = new Set(files);
    for (const file of dependents) {
      for (const importer of this.importers.get(file) ?? []) dependents.add(importer);
    }
    return dependents;
  }

  private resolve({ path, importer, kind }: OnResolveArgs): OnResolveResult {
    if (kind === 'entry-point') return { path, namespace: NAMESPACE };
    const resolution = resolveImport(path, importer, this.tree);
    switch (resolution.kind) {
      case 'provided':
        return { path, external: true };
      case 'refused':
        return { errors: [{ text: resolution.problem, detail: { fix: resolution.fix } }] };
      case 'own':
        this.importers.getOrInsert(resolution.file, []).push(importer);
        return { path: resolution.file, namespace: NAMESPACE };
    }
  }

  private async load(file: string): Promise<OnLoadResult> {
    const size = await this.tree.sizeOf(file);
    if (this.bytes + size > MAX_MEBIBYTES * 2 ** 20) {
      const text = `With it, the plugin's code is over the limit of ${MAX_MEBIBYTES} MiB.`;
      return { errors: [{ text, detail: { file, fix: 'Keep large data in storage, or fetch it.' } }] };
    }
    this.bytes += size;
    const contents = await this.tree.read(file);
    const loader = LOADERS.get(posix.extname(file));
    const errors = await errorsBeforeBundling(file, contents, loader);
    if (errors.length > 0) return { errors };
    // In a file with no export, the bundler would take `module.require` for a `require` that the check did not see.
    return { contents: loader === 'json' ? contents : `${contents}\nexport {};`, loader };
  }
}

export function faultOf({ text, location, detail }: Message): Fault {
  const known: Partial<Fault> = detail ?? {};
  const sentence = text.replaceAll(`"${SOURCE_PREFIX}`, '"').replace(/\.?$/, '.');
  return {
    file: known.file ?? location?.file.replace(SOURCE_PREFIX, '') ?? 'src',
    line: known.file ? undefined : location?.line,
    problem: known.fix ? text : `It does not compile: ${sentence}`,
    fix: known.fix ?? 'Correct the code there. The rest of that file is checked once it compiles.',
  };
}
