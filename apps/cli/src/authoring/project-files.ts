import { HOST_PACKAGE, LINK_FOLDER } from './link-host.js';

const TSCONFIG = {
  compilerOptions: {
    target: 'es2024',
    module: 'nodenext',
    types: ['node'],
    rootDir: 'src',
    outDir: 'dist',
    strict: true,
    skipLibCheck: true,
    // Node runs the tests straight from their TypeScript.
    rewriteRelativeImportExtensions: true,
    erasableSyntaxOnly: true,
    verbatimModuleSyntax: true,
  },
  include: ['src'],
};

/** Everything in a new plugin but its code. */
export function projectFiles(name: string, schema: string, license: string): Record<string, string> {
  return {
    'package.json': json(packageJson(name, license)),
    'tsconfig.json': json(TSCONFIG),
    '.gitignore': 'node_modules/\ndist/\n.steward/\n*.tgz\n',
    'steward.md': `# ${name}\n\nKeeps a list of notes. It sends nothing anywhere.\n\nSchema: ${schema}\nHosts: none\n`,
    'README.md': readme(
      name,
      ['npm run build'],
      'run `npm run build -- --watch` and `steward plugins dev .` side by side',
    ),
  };
}

export function layoutProjectFiles(name: string, license: string): Record<string, string> {
  const { outDir: _outDir, ...compilerOptions } = TSCONFIG.compilerOptions;
  return {
    'package.json': json({
      ...identity(name, license),
      files: ['src', '!src/**/__tests__'],
      steward: { name },
      scripts: { test: 'tsc && steward plugins check && steward plugins test' },
      ...dependencyLists(`>=${HOST_PACKAGE.version}`),
    }),
    'tsconfig.json': json({ ...TSCONFIG, compilerOptions: { ...compilerOptions, noEmit: true } }),
    '.gitignore': 'node_modules/\n.steward/\n*.tgz\n',
    'README.md': readme(name, [], 'run `steward plugins dev .`, which installs every save'),
  };
}

function identity(name: string, license: string): object {
  return {
    name: `steward-plugin-${name}`,
    version: '0.1.0',
    description: 'Keeps a list of notes.',
    license,
    keywords: ['steward-plugin'],
    type: 'module',
  };
}

function packageJson(name: string, license: string): object {
  return {
    ...identity(name, license),
    main: './dist/index.js',
    files: ['dist', '!dist/**/*.test.js', 'migrations', 'steward.md'],
    steward: { name, uses: [], hostApi: '^1.27' },
    scripts: { build: 'tsc', test: 'steward plugins check && steward plugins test', prepack: 'tsc' },
    ...dependencyLists('*'),
  };
}

function dependencyLists(hostRange: string): object {
  const { dependencies, devDependencies } = HOST_PACKAGE;
  return {
    dependencies: { zod: `^${dependencies.zod}` },
    peerDependencies: { 'steward-host': hostRange },
    peerDependenciesMeta: { 'steward-host': { optional: true } },
    devDependencies: {
      '@types/node': `^${devDependencies['@types/node']}`,
      'steward-host': `file:${LINK_FOLDER}`,
      typescript: `^${devDependencies.typescript}`,
    },
  };
}

function readme(name: string, building: string[], advice: string): string {
  return `# ${name}

A plugin for Steward.

\`\`\`sh
steward plugins link    # only in a fresh clone
${['npm install', ...building, 'npm test'].join('\n')}
steward plugins install . --yes
\`\`\`

While you work, ${advice}.
`;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
