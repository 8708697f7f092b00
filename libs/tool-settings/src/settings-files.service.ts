import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { messageOf, Refusal } from '#libs/kernel';
import { MAX_FILE_BYTES, parseSettingsFile, type SettingsFile, TOO_LARGE } from './settings-file.js';

/** An agent's id, or null for the defaults of all agents. */
export type Holder = string | null;

export function fileNameOf(holder: Holder): string {
  return join('agents', holder ?? '', 'tool-settings.json');
}

/** The files named `tool-settings.json`, which are read afresh at each look. */
@Injectable()
export class SettingsFiles {
  constructor(private readonly agents: AgentFiles) {}

  async read(holder: Holder): Promise<SettingsFile> {
    const name = fileNameOf(holder);
    const path = this.pathOf(holder);
    const unreadable = (error: unknown): never => {
      throw new Refusal('invalid', `${name} cannot be read: ${messageOf(error)}.`);
    };
    // Most agents have no file, and each move of a run asks. This way an absent one costs microseconds.
    const stats = await Promise.try(() => statSync(path, { throwIfNoEntry: false })).catch(unreadable);
    if (!stats) return new Map();
    if (!stats.isFile()) throw new Refusal('invalid', `${name} is not a file.`);
    if (stats.size > MAX_FILE_BYTES) throw new Refusal('invalid', `${name} ${TOO_LARGE}.`);
    return parseSettingsFile(name, await readFile(path).catch(unreadable));
  }

  private pathOf(holder: Holder): string {
    return join(this.agents.folder, '..', fileNameOf(holder));
  }
}
