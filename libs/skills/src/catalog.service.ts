import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { type Agent, AgentFiles } from '#libs/agents';
import { clip, Config, Refusal } from '#libs/kernel';
import { ToolRegistry } from '#libs/tools';
import { SkillFolder } from './folders/skill-folder.js';
import { PluginSkills } from './plugin-skills.service.js';
import { Reader } from './reach/reader.js';
import { isCalled, type Skill } from './skill.js';

/** Every skill there is, of whatever kind. */
@Injectable()
export class SkillCatalog {
  private readonly folders = new Map<string | null, SkillFolder>();

  constructor(
    private readonly config: Config,
    private readonly agents: AgentFiles,
    private readonly plugins: PluginSkills,
    private readonly registry: ToolRegistry,
  ) {}

  /** An agent's own, or with null the shared one. */
  folderOf(agentId: string | null): SkillFolder {
    return this.folders.getOrInsertComputed(agentId, () => {
      const path =
        agentId === null ? this.config.path('skills') : join(this.agents.folder, agentId, 'skills');
      return new SkillFolder(this.config.home, path, agentId);
    });
  }

  async allFolders(): Promise<SkillFolder[]> {
    const ids = (await this.agents.list()).map(({ id }) => id);
    return [null, ...ids].map((id) => this.folderOf(id));
  }

  async list(): Promise<Skill[]> {
    const written = (await this.allFolders()).flatMap((folder) => folder.list());
    return [...written, ...this.plugins.list()].toSorted((a, b) => (a.id < b.id ? -1 : 1));
  }

  async get(id: string): Promise<Skill> {
    const all = await this.list();
    const namesakes = all.filter((skill) => isCalled(skill, id));
    const found = all.find((skill) => skill.id === id) ?? namesakes.find(({ kind }) => kind === 'plugin');
    if (found) return found;
    const hint =
      namesakes.length > 0 ? ` Did you mean ${namesakes.map((skill) => skill.id).join(' or ')}?` : '';
    throw new Refusal('not-found', `There is no skill ${clip(id, 200)}.${hint}`);
  }

  readerOf(agent: Agent): Reader {
    const skills = [...this.folderOf(agent.id).list(), ...this.plugins.list(), ...this.folderOf(null).list()];
    return new Reader(agent, skills, this.registry);
  }

  /** One for each agent whose file can be read. */
  async readers(): Promise<Reader[]> {
    return (await this.agents.list()).flatMap(({ agent }) => (agent ? this.readerOf(agent) : []));
  }
}
