import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '#libs/kernel';
import {
  CONFIG_FILE,
  type Fault,
  INDEX_FORMAT,
  type LayoutIndex,
  type ToolsetSkill,
} from '#libs/plugin-guest';
import { tidyFaults } from '../faults.js';
import { identityOf } from '../package-facts.js';
import { EMPTY_PACKAGE, type PackageJson, readPackageJson } from '../package-json.js';
import type { Source } from '../source.js';
import type { PackageFacts } from '../stage.js';
import { type Compilation, compile } from './compile.js';
import { declarationsOf } from './declarations.js';
import { dependencyFaults, rangesOf } from './dependency-rules.js';
import { SkillFolders, SKILLS_FOLDER } from './skill-folders.js';
import { type ToolFile, toolFilesOf } from './tool-files.js';
import { Tree } from './tree.js';

const INDEX = '.compiled/index.json';

export interface Layout {
  facts: PackageFacts;
  /** All that can be told without running it. */
  faults: Fault[];
  index: LayoutIndex;
  output: Compilation['output'];
}

/** Checks and compiles the plugin in `folder`. It runs none of its code, and writes nothing. */
export async function readLayout(folder: string, source: Source): Promise<Layout> {
  const tree = await Tree.of(folder);
  const { json, faults: packageFaults } = await readPackage(folder);
  const { name, network, untrusted, faults: declarationFaults } = declarationsOf(json, source);
  const { tools, faults: toolFaults } = toolFilesOf(tree, name);
  const skills = new SkillFolders(tree);
  await skills.read();
  const entries = [CONFIG_FILE, ...tools.map(({ file }) => file)].filter((file) => tree.has(file));
  const { modules, output, faults: codeFaults } = await compile(tree, entries);

  return {
    facts: {
      ...identityOf(json, name),
      format: 'layout',
      pluginName: name,
      entry: INDEX,
      exportName: null,
      hostApi: null,
      // The area reaches nothing but the hosts that it declares and the addresses that the owner allows.
      uses: ['http'],
      requires: {},
      optional: {},
      network,
      untrusted,
      provided: rangesOf(json),
    },
    faults: tidyFaults(
      [packageFaults, declarationFaults, absences(tree), toolFaults, skills.faults, codeFaults].flat(),
    ),
    index: indexOf(name, tools, modules),
    output,
  };
}

/** Puts the compiled code beside the source, so that the hash which the owner approves covers both. */
export async function writeCompiled(folder: string, { index, output }: Layout): Promise<void> {
  const compiled = dirname(join(folder, INDEX));
  await rm(compiled, { recursive: true, force: true });
  await mkdir(compiled);
  for (const [module, code] of output) await writeFile(join(compiled, module), code);
  await writeFile(join(folder, INDEX), JSON.stringify(index));
}

/** Those that break no rule. */
export async function readSkills(folder: string): Promise<ToolsetSkill[]> {
  return new SkillFolders(await Tree.of(folder)).read();
}

async function readPackage(folder: string): Promise<{ json: PackageJson; faults: Fault[] }> {
  try {
    const json = await readPackageJson(folder, 'this plugin');
    return { json, faults: dependencyFaults(json) };
  } catch (error) {
    const problem = messageOf(error).replace(/^this/, 'This');
    const fix = 'Write it as JSON, with the SDK and zod as its dependencies.';
    return { json: EMPTY_PACKAGE, faults: [{ file: 'package.json', problem, fix }] };
  }
}

function absences(tree: Tree): Fault[] {
  const faults: Fault[] = [];
  if (!tree.has(CONFIG_FILE)) {
    const fix = 'Create it. With no settings and no storage, it is: export default defineConfig({});';
    faults.push({ file: CONFIG_FILE, problem: 'It is missing.', fix });
  }
  const hasTools = tree.childrenOf('src/tools').some(({ isFolder }) => !isFolder);
  if (!hasTools && tree.childrenOf(SKILLS_FOLDER).length === 0) {
    const fix = `Add a tool as src/tools/<name>.ts, or a skill as ${SKILLS_FOLDER}/<name>/SKILL.md.`;
    faults.push({ file: 'src', problem: 'The plugin has no tool and no skill.', fix });
  }
  return faults;
}

function indexOf(name: string, tools: ToolFile[], modules: Compilation['modules']): LayoutIndex {
  const config = modules.get(CONFIG_FILE);
  return {
    format: INDEX_FORMAT,
    name,
    config: config ? { file: CONFIG_FILE, module: config } : null,
    tools: tools.flatMap((tool) => {
      const module = modules.get(tool.file);
      return module ? { ...tool, module } : [];
    }),
  };
}
