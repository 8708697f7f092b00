import { Injectable } from '@nestjs/common';
import { type Agent, AgentFiles, resolveGrant } from '#libs/agents';
import { messageOf, Refusal } from '#libs/kernel';
import { AgentEditor } from '#libs/platform';
import type { Summary } from '#libs/plugin-lifecycle';
import { Roster } from '#libs/runs';

export interface Holder {
  agentId: string;
  /** Of its file, such as `*` or one that an earlier plugin left behind. */
  entries: string[];
}

type Contents = Pick<Summary, 'tools' | 'skills'>;

/** Who gets a proposed plugin. It is the agents that the owner names, and nobody else. */
@Injectable()
export class Holders {
  constructor(
    private readonly files: AgentFiles,
    private readonly roster: Roster,
    private readonly editor: AgentEditor,
  ) {}

  /** The agents whose files would reach it as soon as it was installed. */
  async of(contents: Contents): Promise<Holder[]> {
    const files = await this.files.list();
    const holders = files.map(({ id, agent }) => ({
      agentId: id,
      entries: agent ? entriesFor(agent, contents) : [],
    }));
    return holders.filter(({ entries }) => entries.length > 0);
  }

  /** The ids of the named agents, or a refusal if another would get it too. */
  async confirm(name: string, contents: Contents, named: string[]): Promise<string[]> {
    const ids = new Set<string>();
    for (const agent of new Set(named)) ids.add((await this.roster.get(agent)).id);
    const unnamed = (await this.of(contents)).filter(({ agentId }) => !ids.has(agentId));
    if (unnamed.length === 0) return [...ids];
    const listed = unnamed.map(({ agentId, entries }) => `${agentId} (${entries.join(', ')})`).join(', ');
    throw new Refusal(
      'conflict',
      `The grants of these agents already match ${name}: ${listed}. Grant it to each of them by name (--grant), or narrow their grants first.`,
    );
  }

  /** Null when the agent has it, and otherwise why not. */
  async grant(name: string, { tools, skills }: Contents, agentId: string): Promise<string | null> {
    try {
      const { agent } = await this.roster.get(agentId);
      const [held, names] = [agent?.tools ?? [], tools.map((tool) => tool.name)];
      const changes =
        names.length > 0
          ? { tools: resolveGrant(held, names).tools.length < names.length ? [...held, `${name}.*`] : held }
          : { skills: [...new Set([...(agent?.skills ?? []), ...skills.map((skill) => skill.name)])] };
      await this.editor.save(await this.editor.draftChange(agentId, changes));
      return null;
    } catch (error) {
      return messageOf(error);
    }
  }
}

function entriesFor(agent: Agent, { tools, skills }: Contents): string[] {
  const toolNames = tools.map(({ name }) => name);
  const skillNames = skills.map(({ name }) => name.replace('::', '.'));
  const reaching = (entries: string[], names: string[]): string[] =>
    entries.filter((entry) => resolveGrant([entry], names).tools.length > 0);
  // The grant of a whole plugin brings its skills.
  return [...reaching(agent.tools, [...toolNames, ...skillNames]), ...reaching(agent.skills, skillNames)];
}
