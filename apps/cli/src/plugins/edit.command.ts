import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Option, SubCommand } from 'nest-commander';
import { inheritedEnvironment, messageOf } from '#libs/kernel';
import { askChoice, canAsk } from '../accounts/questions.js';
import type { ManifestOutcomeDto, PluginManifestDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { paragraphs } from '../terminal/layout.js';
import { readStandardInput } from '../terminal/standard-input.js';
import { section } from './plugin.view.js';

interface Options {
  file?: string;
  revision?: string;
  acceptWider?: boolean;
}

@SubCommand({ name: 'manifest', arguments: '<name>', description: "Print a hook plugin's PLUGIN.md" })
export class ShowManifest extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const manifest = await this.api.get<PluginManifestDto>(route`/api/plugins/${name}/manifest`);
    this.output.result(manifest, manifest.text.replace(/\n$/, ''));
  }
}

@SubCommand({
  name: 'edit',
  arguments: '<name>',
  description: "Change a hook plugin's PLUGIN.md, in your editor or from a file",
})
export class EditManifest extends ApiCommand {
  async run([name]: [string], { file, revision, acceptWider = false }: Options): Promise<void> {
    const current = await this.api.get<PluginManifestDto>(route`/api/plugins/${name}/manifest`);
    const save = async (path: string): Promise<boolean> =>
      this.save(name, { text: await readText(path), revision: revision ?? current.revision }, acceptWider);
    if (file !== undefined) {
      await save(file);
      return;
    }

    const draft = join(await mkdtemp(join(tmpdir(), 'steward-')), 'PLUGIN.md');
    await writeFile(draft, current.text);
    let isSaved = false;
    try {
      await openEditor(draft);
      isSaved = await save(draft);
    } finally {
      if (isSaved) await rm(dirname(draft), { recursive: true });
      else
        this.output.note(`Your text is kept. To try it again: steward plugins edit ${name} --file ${draft}`);
    }
  }

  @Option({ flags: '--file <path>', description: 'Take the new text from a file, or - for standard input' })
  file(path: string): string {
    return path;
  }

  @Option({
    flags: '--revision <revision>',
    description: 'Refuse unless this is still the one that `manifest --json` gives',
  })
  revision(revision: string): string {
    return revision;
  }

  @Option({ flags: '--accept-wider', description: 'Save it even if it reaches further than before' })
  acceptWider(): boolean {
    return true;
  }

  private async save(name: string, edit: PluginManifestDto, acceptWider: boolean): Promise<boolean> {
    const path = route`/api/plugins/${name}/manifest`;
    let outcome = await this.api.put<ManifestOutcomeDto>(path, edit);
    const { widenings } = outcome;
    if (outcome.status === 'wider') {
      this.output.line(paragraphs(section('It reaches further than before:', widenings)));
      if (acceptWider || (await agrees())) outcome = await this.api.put(path, { ...edit, accept: widenings });
    }
    if (outcome.status === 'wider') {
      this.output.staged(outcome, 'Nothing was changed. To save it, add --accept-wider.');
      return false;
    }
    const standing =
      outcome.revision === edit.revision ? 'Nothing was changed.' : `Saved. ${name} follows it from now on.`;
    this.output.result(outcome, paragraphs(section('Take note:', outcome.warnings), standing));
    return true;
  }
}

async function agrees(): Promise<boolean> {
  if (!canAsk()) return false;
  const answer = await askChoice('Save it?', [
    ['no', 'No'],
    ['yes', 'Yes'],
  ]);
  return answer === 'yes';
}

async function readText(path: string): Promise<string> {
  if (path === '-') return `${await readStandardInput()}\n`;
  const { decodeText } = await import('#libs/plugin-store');
  return readFile(path).then(decodeText, (error: unknown) => {
    throw new Failure('refused', `${path} cannot be read: ${messageOf(error)}`);
  });
}

async function openEditor(path: string): Promise<void> {
  const { VISUAL, EDITOR } = inheritedEnvironment();
  const editor = VISUAL || EDITOR || (canAsk() && 'vi');
  if (!editor) throw new Failure('usage', 'Wrong usage: set EDITOR, or give the new text with --file.');
  // Through a shell, since the variable may hold flags, as in "code --wait".
  const [status] = await once(
    spawn('/bin/sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' }),
    'exit',
  );
  if (status !== 0)
    throw new Failure('refused', `${editor} ended with status ${status}. Nothing was changed.`);
}
