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
    'README.md': readme(name),
  };
}

function packageJson(name: string, license: string): object {
  const { dependencies, devDependencies } = HOST_PACKAGE;
  return {
    name: `steward-plugin-${name}`,
    version: '0.1.0',
    description: 'Keeps a list of notes.',
    license,
    keywords: ['steward-plugin'],
    type: 'module',
    main: './dist/index.js',
    files: ['dist', '!dist/**/*.test.js', 'migrations', 'steward.md'],
    steward: { name, uses: [], hostApi: '^1.27' },
    scripts: { build: 'tsc', test: 'steward plugins check && steward plugins test', prepack: 'tsc' },
    dependencies: { zod: `^${dependencies.zod}` },
    peerDependencies: { 'steward-host': '*' },
    peerDependenciesMeta: { 'steward-host': { optional: true } },
    devDependencies: {
      '@types/node': `^${devDependencies['@types/node']}`,
      'steward-host': `file:${LINK_FOLDER}`,
      typescript: `^${devDependencies.typescript}`,
    },
  };
}

function readme(name: string): string {
  return `# ${name}

A plugin for Steward.

\`\`\`sh
steward plugins link    # only in a fresh clone
npm install
npm run build
npm test
steward plugins install . --yes
\`\`\`

While you work, run \`npm run build -- --watch\` and \`steward plugins dev .\` side by side.
`;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
