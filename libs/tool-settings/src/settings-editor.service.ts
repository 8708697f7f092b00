import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { clip, Refusal } from '#libs/kernel';
import { Roster, type RosterEntry } from '#libs/runs';
import { isComplete } from './declaration.js';
import { refusalMessage, SettingsCheck } from './settings-check.service.js';
import { isObject, type SettingValues, withChanges } from './settings-file.js';
import { type Holder, SettingsFiles } from './settings-files.service.js';
import { ToolSettings } from './tool-settings.service.js';

/** By plugin, values that replace those it had. An empty object removes them. */
export type SettingsChanges = Record<string, unknown>;

/** A change of an agent's file, in the two steps of its editor. */
interface AgentEdit<Draft> {
  draft(): Promise<Draft>;
  save(draft: Draft): Promise<void>;
}

/** Changes to settings. Each is checked as the agents would be, and written only if it passes. */
@Injectable()
export class SettingsEditor {
  /** A change reads a file and then writes it, and must not undo another. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly settings: ToolSettings,
    private readonly files: SettingsFiles,
    private readonly check: SettingsCheck,
    private readonly roster: Roster,
  ) {}

  /** Only this plugin's settings must be sound, so that an agent with several faults can be mended step by step. */
  setForAgent(idOrHandle: string, plugin: string, values: SettingValues): Promise<void> {
    return this.inTurn(async () => {
      const { id, agent, tools, problem } = await this.roster.get(idOrHandle);
      if (!agent) throw new Refusal('conflict', `Correct the file of ${id} first. ${problem}`);
      const file = withChanges(await this.files.read(id), { [plugin]: values });
      const fault = await this.files.supposing(id, file, () => this.check.problemWith(plugin, agent, tools));
      if (fault) throw new Refusal('invalid', fault);
      await this.files.write(id, file);
    });
  }

  setForAll(plugin: string, values: SettingValues): Promise<void> {
    return this.inTurn(async () => {
      const file = withChanges(await this.files.read(null), { [plugin]: values });
      const entries = await this.roster.list();
      const before = await this.problemsWith(plugin, entries);
      const after = await this.files.supposing(null, file, async () => {
        if (file.has(plugin)) await this.refuseBadDefaults(plugin, values);
        return this.problemsWith(plugin, entries);
      });
      const fresh = [...after].filter(([id]) => !before.has(id)).map(([, problem]) => problem);
      if (fresh.length > 0) throw new Refusal('invalid', fresh.join(' '));
      await this.files.write(null, file);
    });
  }

  /** A grant may need settings, and settings need a grant, so the two are checked and saved as one. */
  async saveWithAgent<Draft>(id: string, changes: SettingsChanges, edit: AgentEdit<Draft>): Promise<void> {
    if (Object.keys(changes).length === 0) return edit.save(await edit.draft());
    return this.inTurn(async () => {
      const exists = (await this.roster.list()).some((entry) => entry.id === id);
      const file = withChanges(exists ? await this.files.read(id) : new Map(), valuesByPlugin(changes));
      await edit.save(await this.files.supposing(id, file, () => edit.draft()));
      await this.files.write(id, file);
    });
  }

  /** For when the plugin leaves the agent's grant by other means than the owner's edit. */
  forget(holder: Holder, plugin: string): Promise<void> {
    return this.inTurn(async () => {
      // A file that cannot be read is left for the owner, who is already told of it.
      const file = await this.files.read(holder).catch(() => undefined);
      if (file?.has(plugin)) await this.files.write(holder, withChanges(file, { [plugin]: {} }));
    });
  }

  /** The defaults, and every agent's own. */
  async purge(plugin: string): Promise<void> {
    for (const { id } of await this.roster.list()) await this.forget(id, plugin);
    await this.forget(null, plugin);
  }

  /** Defaults that leave a required key to each agent can be judged only together with an agent's values. */
  private async refuseBadDefaults(plugin: string, values: SettingValues): Promise<void> {
    const declaration = this.settings.declarationOf(plugin);
    if (!declaration)
      throw new Refusal('not-found', `No running plugin named ${clip(plugin, 80)} takes settings.`);
    const fault = isComplete(declaration, values) && (await this.check.faultIn(declaration, values));
    if (fault) throw new Refusal('invalid', `The defaults for ${plugin} cannot be used: ${fault}.`);
  }

  private async problemsWith(plugin: string, entries: RosterEntry[]): Promise<Map<string, string>> {
    const problems = new Map<string, string>();
    for (const { id, agent, tools } of entries) {
      const problem = agent && (await this.check.problemWith(plugin, agent, tools).catch(refusalMessage));
      if (problem) problems.set(id, problem);
    }
    return problems;
  }
}

function valuesByPlugin(changes: SettingsChanges): Record<string, SettingValues> {
  const entries = Object.entries(changes).map(([plugin, values]) => {
    if (isObject(values)) return [plugin, values] as const;
    throw new Refusal('invalid', `The settings for ${clip(plugin, 80)} must be an object.`);
  });
  return Object.fromEntries(entries);
}
