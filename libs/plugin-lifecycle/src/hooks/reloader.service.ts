import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import type { Fault } from '#libs/plugin-guest';
import {
  FaultyPlugin,
  isHookPlugin,
  PluginFolders,
  type PluginRecord,
  PluginRecords,
  Stages,
} from '#libs/plugin-store';
import type { InstallCard } from '../card.js';
import { Installer } from '../installer.service.js';
import { uneditedOf } from './succession.js';
import { gatedAgain } from './warnings.js';

export interface Reload {
  /** The plugin's name, or the folder's when it has none yet. */
  name: string;
  folder: string;
  /** `staged` waits for the owner. `gone` means that the folder no longer holds the plugin, which stays as it is. */
  status: 'unchanged' | 'reloaded' | 'staged' | 'refused' | 'gone';
  notes: string[];
  faults: Fault[];
  card: InstallCard | null;
}

type Result = Pick<Reload, 'status'> & Partial<Reload>;

/** Takes up what has changed in the folders that hook plugins came from. */
@Injectable()
export class Reloader {
  constructor(
    private readonly records: PluginRecords,
    private readonly folders: PluginFolders,
    private readonly stages: Stages,
    private readonly installer: Installer,
  ) {}

  /** With `keepTrust`, a plugin that is trusted stays so with its new code. No other becomes trusted. */
  async reload(keepTrust: boolean): Promise<Reload[]> {
    const reloads: Reload[] = [];
    for (const [name, record] of (await this.records.read()).records) {
      const { source } = record.provenance;
      if (record.package.format !== 'hooks' || source.kind !== 'directory') continue;
      reloads.push(await outcomeOf(name, source.path, this.takeUp(name, source.path, record, keepTrust)));
    }
    for (const { name, path } of await this.folders.copiedByHand()) {
      if (reloads.some(({ folder }) => folder === path)) continue;
      reloads.push(await outcomeOf(name, path, this.offer(path)));
    }
    return reloads;
  }

  private async takeUp(
    name: string,
    folder: string,
    record: PluginRecord,
    keepTrust: boolean,
  ): Promise<Result> {
    if (!(await isHookPlugin(folder))) return { status: 'gone' };
    const card = await this.installer.stageUpdate(name);
    if (card.treeHash === uneditedOf(record).treeHash) {
      await this.installer.reject(card.id);
      return { status: 'unchanged' };
    }
    await this.dropEarlier(folder, card);
    if (record.isTrusted && !keepTrust && card.faults.length === 0) {
      return {
        status: 'staged',
        card,
        notes: ['It is trusted, and trust does not carry over to changed files.'],
      };
    }
    const stage = await this.stages.get(card.id);
    const outcome = await this.installer.approve(card.id, { askIfWider: true, trust: record.isTrusted });
    if (outcome.card)
      return { status: 'staged', card: outcome.card, notes: outcome.card.review?.differences };
    const state = outcome.plugin?.state === 'disabled' ? ['It is disabled.'] : [];
    const warnings = stage.facts.hooks?.warnings ?? [];
    return {
      status: 'reloaded',
      notes: [...warnings, ...gatedAgain(stage, record.isTrusted, record), ...state],
    };
  }

  private async offer(folder: string): Promise<Result> {
    const card = await this.installer.stage(folder);
    await this.dropEarlier(folder, card);
    if (card.faults.length === 0) {
      return {
        status: 'staged',
        card,
        notes: ['It was copied here by hand, and runs only once you approve it.'],
      };
    }
    await this.installer.reject(card.id);
    throw new FaultyPlugin(card.name ?? card.packageName, card.faults);
  }

  /** So that reloading again and again leaves one stage of a folder waiting. */
  private async dropEarlier(folder: string, latest: InstallCard): Promise<void> {
    for (const { id, source } of await this.stages.list()) {
      if (id !== latest.id && source.kind === 'directory' && source.path === folder)
        await this.installer.reject(id);
    }
  }
}

/** One plugin's refusal leaves the others to be reloaded. */
async function outcomeOf(name: string, folder: string, work: Promise<Result>): Promise<Reload> {
  const result = await work.catch((error: unknown): Result => {
    if (error instanceof FaultyPlugin) return { status: 'refused', faults: error.faults };
    if (error instanceof Refusal) return { status: 'refused', notes: [error.message] };
    throw error;
  });
  const { status, notes = [], faults = [], card = null } = result;
  return { name, folder, status, notes, faults, card };
}
