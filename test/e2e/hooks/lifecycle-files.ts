import { join } from 'node:path';
import { type Files, writeFolder } from '../../harness/packages.js';
import { tempFolder } from '../../harness/scratch.js';

/** `more` adds lines to the end of its front matter. */
export function ferryManifest(name: string, more = '') {
  return `---
name: ${name}
version: 1.0.0
description: Knows the ferry to Île d'Yeu.
active: true # Kept in step
hooks:
  - type: callable
    name: next
    entry: scripts/hook.py
    description: The next boat.
  - type: callable
    name: book
    entry: scripts/hook.py
    description: Books a seat.
    requires_approval: true
settings_schema:
  - { key: seats, type: integer, label: Seats, default: 1, min: 1, max: 9 }
  - { key: stops, type: multi_select, label: Stops, options: [north, south] }
  - { key: token, type: password, label: Token }
${more}---
# Ferry
`;
}

export function ferryFiles(name: string, more = ''): Files {
  return {
    'PLUGIN.md': ferryManifest(name, more),
    'scripts/hook.py': 'from steward_plugin import answer, get_settings\nanswer(get_settings())\n',
  };
}

export async function writeFerry(name: string, files: Files = {}) {
  return writeFolder({ ...ferryFiles(name), ...files }, join(await tempFolder(), 'île ferry'));
}
