import { type Fault, MAX_TOOLS, SEGMENT, segmentOf } from '#libs/plugin-guest';
import type { Tree } from './tree.js';

const FOLDER = 'src/tools';
const MAX_MODEL_NAME_LENGTH = 64;

export interface ToolFile {
  name: string;
  file: string;
}

/** A file that is only misnamed is listed too, so that its other faults are found in the same go. */
export function toolFilesOf(tree: Tree, plugin: string): { tools: ToolFile[]; faults: Fault[] } {
  const files = tree.childrenOf(FOLDER).filter(({ isFolder }) => !isFolder);
  if (files.length > MAX_TOOLS) {
    const problem = `It holds ${files.length} files, and the limit is ${MAX_TOOLS} tools.`;
    return { tools: [], faults: [{ file: FOLDER, problem, fix: 'Split the plugin in two.' }] };
  }

  const tools: ToolFile[] = [];
  const faults: Fault[] = [];
  for (const { name: fileName, path: file } of files) {
    const stem = /^([^.]+)\.ts$/.exec(fileName)?.[1];
    if (stem === undefined) {
      faults.push({
        file,
        problem: `Every file directly in ${FOLDER} is a tool, and is called <name>.ts with no other extension.`,
        fix: `Rename it, or move it: a test to ${FOLDER}/__tests__/, and a helper elsewhere under src/.`,
      });
      continue;
    }
    tools.push({ name: segmentOf(stem), file });
    faults.push(...namingFaults(file, plugin, stem));
  }
  return { tools, faults };
}

function namingFaults(file: string, plugin: string, tool: string): Fault[] {
  if (!SEGMENT.test(tool)) {
    const problem = `"${tool}" cannot name a tool. A name is lower-case snake_case.`;
    return [{ file, problem, fix: `Rename the file to ${segmentOf(tool)}.ts.` }];
  }
  const forModel = `${plugin}__${tool}`;
  if (forModel.length <= MAX_MODEL_NAME_LENGTH) return [];
  const problem = `A model would know it as ${forModel}, which is over the limit of ${MAX_MODEL_NAME_LENGTH} characters.`;
  return [{ file, problem, fix: 'Give the file a shorter name.' }];
}
