import { Injectable } from '@nestjs/common';
import { type Agent, type AgentChanges, AgentFiles, editAgentFile, parseAgentFile } from '#libs/agents';
import { PermissionsService } from '#libs/approvals';
import { Refusal } from '#libs/kernel';
import { Roster } from '#libs/runs';
import type { Tool } from '#libs/tools';

/** A file that would load, not yet written. */
export interface AgentDraft {
  source: string;
  agent: Agent;
  tools: Tool[];
  /** The agent as it is now. Null for a new one, and for a file that cannot be read. */
  before: Agent | null;
}

/** Changes to agents, for the owner and for the platform's tools. Drafting checks everything and writes nothing. */
@Injectable()
export class AgentEditor {
  constructor(
    private readonly files: AgentFiles,
    private readonly roster: Roster,
    private readonly permissions: PermissionsService,
  ) {}

  async draftNew(id: string, settings: AgentChanges): Promise<AgentDraft> {
    if ((await this.files.list()).some((file) => file.id === id)) {
      throw new Refusal('conflict', `There is already an agent ${id}. Choose another id.`);
    }
    return this.draft(id, editAgentFile(id, settings), null);
  }

  async draftChange(idOrHandle: string, changes: AgentChanges): Promise<AgentDraft> {
    const { id, source, agent, problem } = await this.roster.get(idOrHandle);
    if (!agent) throw new Refusal('conflict', `Correct the file of ${id} first. ${problem}`);
    return this.draft(id, editAgentFile(id, changes, source), agent);
  }

  async draftSource(idOrHandle: string, source: string): Promise<AgentDraft> {
    const { id, agent } = await this.roster.get(idOrHandle);
    return this.draft(id, source, agent);
  }

  /** A new agent starts with no standing permission, even under the id of one that is gone. */
  async save({ agent, source, before }: AgentDraft): Promise<void> {
    if (!before) await this.permissions.revokeAll({ agentId: agent.id });
    await this.files.write(agent.id, source);
  }

  async remove(idOrHandle: string): Promise<void> {
    const { id } = await this.roster.get(idOrHandle);
    await this.permissions.revokeAll({ agentId: id });
    await this.files.remove(id);
  }

  private async draft(id: string, source: string, before: Agent | null): Promise<AgentDraft> {
    const { agent, tools, problem } = await this.roster.entryOf({
      id,
      source,
      ...parseAgentFile(id, source),
    });
    if (!agent || problem) throw new Refusal('invalid', String(problem));
    const rival = this.files.known.find((other) => other.id !== id && other.handle === agent.handle);
    if (rival)
      throw new Refusal('conflict', `The agent ${rival.id} has the handle ${agent.handle}. Choose another.`);
    return { source, agent, tools, before };
  }
}
