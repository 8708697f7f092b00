import { Injectable } from '@nestjs/common';
import { clip, Config } from '#libs/kernel';
import type { PluginDescriptor } from '#libs/plugin-guest';
import { ToolRefusal } from '#libs/plugin-sdk';
import type { Drift } from './drift.js';
import { OwnerCopy } from './owner-copy.js';

export type Proposer = Pick<PluginDescriptor, 'name' | 'version' | 'agents' | 'skills'>;

export interface ProposalDrift extends Drift {
  kind: 'agent' | 'skill';
  /** An agent's id, or a skill's name. */
  id: string;
  description: string;
  /** The grant that an agent asks for. */
  tools: string[];
}

export interface Offer<Proposal> {
  plugin: Proposer;
  proposal: Proposal;
  copy: OwnerCopy;
}

/** The agents and skills that the loaded plugins propose. Nothing here writes one. */
@Injectable()
export class ProposedAgents {
  private readonly plugins = new Map<string, Proposer>();

  constructor(private readonly config: Config) {}

  /** Returns the undo. */
  register(plugin: Proposer): () => void {
    this.plugins.set(plugin.name, plugin);
    return () => this.plugins.delete(plugin.name);
  }

  isEmpty(): boolean {
    return this.plugins.values().every(({ agents, skills }) => agents.length + skills.length === 0);
  }

  async list(): Promise<(ProposalDrift & { plugin: string })[]> {
    const lists = Array.from(this.plugins.values(), async (plugin) =>
      (await this.driftOf(plugin)).map((drift) => ({ plugin: plugin.name, ...drift })),
    );
    return (await Promise.all(lists)).flat();
  }

  /** Where the owner's copy of each of a plugin's proposals stands. The plugin need not be loaded. */
  driftOf(plugin: Proposer): Promise<ProposalDrift[]> {
    const agents = this.agentsOf(plugin).map(async ({ proposal: { id, description, tools }, copy }) => ({
      kind: 'agent' as const,
      id,
      description,
      tools,
      ...(await copy.drift()),
    }));
    const skills = this.skillsOf(plugin).map(async ({ proposal: { name, description }, copy }) => ({
      kind: 'skill' as const,
      id: name,
      description,
      tools: [],
      ...(await copy.drift()),
    }));
    return Promise.all([...agents, ...skills]);
  }

  agent(plugin: string, id: string): Offer<Proposer['agents'][number]> {
    const offer = this.agentsOf(this.loaded(plugin)).find(({ proposal }) => proposal.id === id);
    if (!offer) throw new ToolRefusal(`${plugin} proposes no agent ${clip(id, 80)}.`);
    return offer;
  }

  skill(plugin: string, name: string): Offer<Proposer['skills'][number]> {
    const offer = this.skillsOf(this.loaded(plugin)).find(({ proposal }) => proposal.name === name);
    if (!offer) throw new ToolRefusal(`${plugin} proposes no skill ${clip(name, 80)}.`);
    return offer;
  }

  private loaded(name: string): Proposer {
    const plugin = this.plugins.get(name);
    if (!plugin) throw new ToolRefusal(`No plugin called ${clip(name, 80)} is loaded.`);
    return plugin;
  }

  private agentsOf(plugin: Proposer): Offer<Proposer['agents'][number]>[] {
    return plugin.agents.map((proposal) => this.offer(plugin, proposal, 'agents', proposal.id, 'agent.md'));
  }

  private skillsOf(plugin: Proposer): Offer<Proposer['skills'][number]>[] {
    return plugin.skills.map((proposal) => this.offer(plugin, proposal, 'skills', proposal.name, 'SKILL.md'));
  }

  private offer<Proposal extends object>(
    plugin: Proposer,
    proposal: Proposal,
    ...path: string[]
  ): Offer<Proposal> {
    return { plugin, proposal, copy: new OwnerCopy(this.config.path(...path), plugin, proposal) };
  }
}
