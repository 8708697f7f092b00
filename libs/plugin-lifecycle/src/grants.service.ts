import { Injectable } from '@nestjs/common';
import { type Agent, AgentFiles, editAgentFile, globOf, resolveGrant } from '#libs/agents';
import { SettingsEditor } from '#libs/tool-settings';
import { ToolRegistry } from '#libs/tools';

export interface Attachment {
  id: string;
  /** The entries of its tools and skills that would match nothing, and so hold it back. */
  entries: string[];
}

/** The agents that cannot do without a plugin. */
@Injectable()
export class Grants {
  constructor(
    private readonly files: AgentFiles,
    private readonly registry: ToolRegistry,
    private readonly settings: SettingsEditor,
  ) {}

  async attachedTo(plugin: string): Promise<Attachment[]> {
    return (await this.files.list())
      .map(({ id, agent }) => ({
        id,
        entries: agent ? [...this.toolsOf(agent, plugin), ...skillsOf(agent, plugin)] : [],
      }))
      .filter(({ entries }) => entries.length > 0);
  }

  /** Only ever removes entries. It writes the file directly, since the agent may be held back for other reasons. */
  async detach(plugin: string): Promise<void> {
    for (const { id, agent, source } of await this.files.list()) {
      if (!agent) continue;
      const tools = without(agent.tools, this.toolsOf(agent, plugin));
      const skills = without(agent.skills, skillsOf(agent, plugin));
      if (tools) await this.settings.forget(id, plugin);
      if (tools || skills) await this.files.write(id, editAgentFile(id, { tools, skills }, source));
    }
  }

  private toolsOf({ tools }: Agent, plugin: string): string[] {
    const isOwn = (name: string): boolean => name.startsWith(`${plugin}.`);
    const now = this.registry.grantable().map(({ name }) => name);
    const missingNow = resolveGrant(tools, now).missing;
    const { missing } = resolveGrant(
      tools,
      now.filter((name) => !isOwn(name)),
    );
    return missing.filter((entry) => isOwn(globOf(entry)) || !missingNow.includes(entry));
  }
}

function skillsOf({ skills }: Agent, plugin: string): string[] {
  return skills.filter((entry) => entry.replace('::', '.').startsWith(`${plugin}.`) && !entry.endsWith('?'));
}

/** Undefined when nothing goes, which leaves that setting of the file as it was typed. */
function without(entries: string[], gone: string[]): string[] | undefined {
  return gone.length > 0 ? entries.filter((entry) => !gone.includes(entry)) : undefined;
}
