import { Injectable } from '@nestjs/common';
import { parseInput, Refusal, toJson } from '#libs/kernel';
import type { SuggestedMission } from '#libs/plugin-sdk';
import { Assignees } from '../errands/index.js';
import { MissionReports } from './mission-reports.service.js';
import { missionSettings } from './mission-settings.js';
import { Missions } from './missions.service.js';
import { PluginMissions } from './plugin-missions.service.js';

export interface Suggestion extends Pick<SuggestedMission, 'id' | 'name' | 'prompt'> {
  plugin: string;
  /** `present` was added before. `added` was added by this request. */
  state: 'available' | 'present' | 'added' | 'skipped';
  /** The schedule in words, or why it is skipped. */
  note: string;
}

interface Selection {
  plugin?: string;
  id?: string;
}

/** The missions that plugins suggest. None is scheduled until the owner accepts it. */
@Injectable()
export class Suggestions {
  constructor(
    private readonly plugins: PluginMissions,
    private readonly missions: Missions,
    private readonly reports: MissionReports,
    private readonly assignees: Assignees,
  ) {}

  list(): Promise<Suggestion[]> {
    return Promise.all(this.selected({}).map(([plugin, mission]) => this.assess(plugin, mission)));
  }

  /** A mission that is already there stays as the owner has it. */
  async addDefaults(selection: Selection): Promise<Suggestion[]> {
    const selected = this.selected(selection);
    const name = selection.id ?? selection.plugin;
    if (name && selected.length === 0)
      throw new Refusal('not-found', `No suggested mission matches ${name}.`);
    const results: Suggestion[] = [];
    for (const [plugin, mission] of selected) results.push(await this.add(plugin, mission));
    return results;
  }

  async add(plugin: string, mission: SuggestedMission): Promise<Suggestion> {
    const suggestion = await this.assess(plugin, mission);
    if (suggestion.state !== 'available') return suggestion;
    const { id, context = null, enabledByDefault: isEnabled, ...settings } = mission;
    // A pin wins, since a plugin gives one only when the mission means nothing elsewhere.
    const agentRole = mission.agentId ? null : mission.agentRole;
    await this.missions.create(
      { ...settings, agentRole, isEnabled },
      { id, plugin, context: context && { ...context, args: toJson(context.args ?? {}) } },
    );
    return { ...suggestion, state: 'added' };
  }

  private selected(selection: Selection): [string, SuggestedMission][] {
    return [...this.plugins.serving]
      .filter(([plugin]) => !selection.plugin || plugin === selection.plugin)
      .flatMap(([plugin, { suggested }]) => suggested.map((one): [string, SuggestedMission] => [plugin, one]))
      .filter(([, { id }]) => !selection.id || id === selection.id);
  }

  private async assess(plugin: string, mission: SuggestedMission): Promise<Suggestion> {
    const { id, name, prompt } = mission;
    const known = await this.missions.find(id);
    try {
      if (known && known.plugin !== plugin) throw new Refusal('conflict', 'Another mission has its id.');
      if (!known) await this.check(mission);
      const { inWords } = await this.reports.preview(known ?? mission);
      return { plugin, id, name, prompt, state: known ? 'present' : 'available', note: inWords };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { plugin, id, name, prompt, state: 'skipped', note: error.message };
    }
  }

  private async check(mission: SuggestedMission): Promise<void> {
    parseInput('It', missionSettings, mission);
    if (!mission.agentId && !mission.agentRole)
      throw new Refusal('invalid', 'It names no agent and no role.');
    await this.assignees.resolve(mission);
  }
}
