import { Injectable } from '@nestjs/common';
import { type Page, pageOf, type PageRequest } from '#libs/kernel';
import { SkillCatalog } from './catalog.service.js';
import {
  bodyOf,
  readReference,
  type Reference,
  referencesOf,
  sourceAt,
  versionOf,
} from './folders/contents.js';
import type { Reader, Standing } from './reach/reader.js';
import type { Skill } from './skill.js';

export interface SkillReport extends Pick<
  Skill,
  'id' | 'name' | 'kind' | 'description' | 'tools' | 'warnings' | 'problem'
> {
  agentId: string | null;
  plugin: string | null;
  /** From the home. Null for a plugin's. */
  file: string | null;
  readers: Standing[];
}

export interface SkillDetail extends SkillReport {
  body: string;
  references: Reference[];
  /** The whole file. Null for a plugin's skill, and for a file that is not text. */
  source: string | null;
  version: string;
}

/** Skills as the owner sees them, with who has each and why the others do not. */
@Injectable()
export class SkillReports {
  constructor(private readonly catalog: SkillCatalog) {}

  /** By id. `q` is words that its id or description must hold. */
  async list({ limit, cursor = '', q = '' }: PageRequest & { q?: string }): Promise<Page<SkillReport>> {
    const words = q.toLowerCase().split(/\s+/);
    const matching = (await this.catalog.list()).filter(({ id, description }) => {
      const text = `${id} ${description}`.toLowerCase();
      return id > cursor && words.every((word) => text.includes(word));
    });
    const { items, next } = pageOf(matching, limit, ({ id }) => id);
    const readers = await this.catalog.readers();
    return { items: items.map((skill) => reportOf(skill, readers)), next };
  }

  async brief(id: string): Promise<SkillReport> {
    return reportOf(await this.catalog.get(id), await this.catalog.readers());
  }

  async get(id: string): Promise<SkillDetail> {
    const skill = await this.catalog.get(id);
    const source = skill.kind === 'plugin' ? null : sourceAt(skill.place);
    return {
      ...reportOf(skill, await this.catalog.readers()),
      body: bodyOf(skill),
      references: await referencesOf(skill),
      source,
      version: versionOf(source),
    };
  }

  async reference(id: string, name: string): Promise<string> {
    return readReference(await this.catalog.get(id), name);
  }
}

function reportOf(skill: Skill, readers: Reader[]): SkillReport {
  const { id, name, kind, description, tools, warnings, problem } = skill;
  const origin =
    skill.kind === 'plugin'
      ? { agentId: null, plugin: skill.plugin, file: null }
      : { agentId: skill.place.agentId, plugin: null, file: skill.place.file };
  const standings = readers.flatMap((reader) => reader.standingOf(skill) ?? []);
  return { id, name, description, kind, ...origin, tools, warnings, problem, readers: standings };
}
