import { FILE_LIMITS, type PluginFile } from './files.js';

export const GUIDE = 'extensions.guide';
export const PROPOSE = 'extensions.propose_plugin';
export const READ = 'extensions.read_plugin';

const RULES = `You make a tool by proposing a plugin with ${PROPOSE}. Steward checks the files in a sandbox and tells you every fault. The owner then reads the code, and decides whether it is installed and who gets it. So write little, and plainly.

Limits: ${FILE_LIMITS.count} text files, ${FILE_LIMITS.characters.toLocaleString('en')} characters in all. No package is ever installed. A plugin cannot read the owner's files or keys, and reaches only the hosts that it declares.
To change a plugin that an agent wrote, get its files with ${READ}, and propose them again under the same name with a higher version.`;

const HOOK_EXAMPLE: PluginFile[] = [
  {
    path: 'PLUGIN.md',
    text: `---
name: word_count
version: 1.0.0
description: Counts words.
hooks:
  - type: callable
    name: count
    entry: scripts/count.py
    description: Count the words of a text.
    args_schema:
      type: object
      properties:
        text: { type: string }
      required: [text]
---`,
  },
  {
    path: 'scripts/count.py',
    text: `from steward_plugin import answer, read_hook

text = read_hook().args["text"]
answer({"words": len(text.split())})`,
  },
];

const HOOKS = `# A hook plugin: Python, with its standard library

This one is proposed as word_count, and brings the tool word_count.count.

${shown(HOOK_EXAMPLE)}

A script starts afresh for each call, has 30 seconds (the hook's \`timeout\`), and prints only through answer(). Raise an exception to fail.
Further keys of PLUGIN.md, only where needed:
- \`permissions: { network: true }\` with \`hosts: [api.example.com]\` lets urllib.request reach those hosts.
- \`settings_schema: [{ key: api_key, type: password, label: API key }]\` gives the owner a form. Other types: string, integer, boolean, string_list. Read them with get_settings(). Never put a key in the code.
- A hook \`{ type: cron, schedule: "0 7 * * *", entry: … }\` runs by itself, in UTC. With the permission output_mind_queue it tells the owner through PluginClient().enqueue(kind="note", summary="…", dedupe_key="…").
- With the permission llm, PluginClient().call_llm(prompt) asks a model.
data_dir() is the Path of the one folder that lasts. All of these come from steward_plugin.`;

const LAYOUT_EXAMPLE: PluginFile[] = [
  {
    path: 'package.json',
    text: '{ "version": "1.0.0", "description": "Rolls dice.", "type": "module", "dependencies": { "steward-host": "*", "zod": "*" } }',
  },
  {
    path: 'src/config.ts',
    text: `import { defineConfig } from 'steward-host/layout';

export default defineConfig({});`,
  },
  {
    path: 'src/tools/roll.ts',
    text: `import { defineTool } from 'steward-host/layout';
import { z } from 'zod';

export default defineTool({
  description: 'Roll a die.',
  parameters: z.object({ sides: z.int().positive() }),
  approval: null,
  execute: ({ sides }) => String(1 + Math.floor(Math.random() * sides)),
});`,
  },
];

const LAYOUT = `# A layout plugin: TypeScript, with zod

This one is proposed as dice, and brings the tool dice.roll. Names are snake_case.

${shown(LAYOUT_EXAMPLE)}

execute returns text, and may be async. \`approval: null\` lets a call run at once. A tool that changes anything asks first: \`approval: (args) => ({ body: 'What it will do', presentation: 'verbatim' })\`.
fetch reaches the hosts in package.json: \`"steward": { "network": [{ "host": "api.example.com", "why": "…" }] }\`.`;

/** What a model needs in order to write a plugin that this machine can run. */
export function guideText({ canRunHooks }: { canRunHooks: boolean }): string {
  return [RULES, ...(canRunHooks ? [HOOKS] : []), LAYOUT].join('\n\n');
}

function shown(files: PluginFile[]): string {
  return files.map(({ path, text }) => `\`\`\`${path}\n${text}\n\`\`\``).join('\n');
}
