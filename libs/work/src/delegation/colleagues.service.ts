import { Injectable } from '@nestjs/common';
import type { Agent } from '#libs/agents';
import { Refusal } from '#libs/kernel';
import type { CallFacts } from '#libs/plugin-sdk';
import { Roster, type RosterEntry } from '#libs/runs';
import { holds, whyTakesNoWork } from '../recipients.js';
import { DelegateLists } from './delegate-lists.service.js';

export const DELEGATE = 'agent.delegate';
/** Delegates without waiting. The work queue has the tool, and the same rules hold. */
export const QUEUE_WORK = 'agent.queue_work';
export const DELEGATE_TURNS = 8;

/** Without a list, an agent in one of these roles may ask anyone. */
const DISPATCHING_ROLES = ['overview', 'maker'];

export interface Colleague {
  id: string;
  name: string;
  description: string;
  isAllowed: boolean;
  /** Why it takes no work from any agent. */
  obstacle: string | null;
}

export interface DelegationReport {
  /** The agent's grant holds `agent.delegate`. */
  isGranted: boolean;
  /** What its `delegates.json` says, or null where it has none. */
  listed: string[] | null;
  problem: string | null;
  colleagues: Colleague[];
}

/** Whom an agent may delegate to. */
@Injectable()
export class Colleagues {
  constructor(
    private readonly roster: Roster,
    private readonly lists: DelegateLists,
  ) {}

  async of(idOrHandle: string): Promise<DelegationReport> {
    const asker = await this.roster.get(idOrHandle);
    const { ids: listed, problem } = await this.lists.read(asker.id);
    const others = (await this.roster.list()).filter(({ id }) => id !== asker.id);
    const isAllowed = (id: string): boolean => listed?.includes(id) ?? isDispatcher(asker.agent);
    return {
      isGranted: holds(asker, DELEGATE),
      listed,
      problem,
      colleagues: others.map((entry) => colleagueOf(entry, isAllowed(entry.id))),
    };
  }

  /** The id of the colleague, or a refusal that says whom the asker may ask. */
  async choose(
    { agentId: askerId, delegationDepth }: CallFacts & { agentId: string },
    idOrHandle: string,
  ): Promise<string> {
    if (delegationDepth) {
      throw new Refusal(
        'invalid',
        'This task was handed to you, so you cannot delegate it. Say what is missing.',
      );
    }
    const { isGranted, problem, colleagues } = await this.of(askerId);
    if (!isGranted) throw new Refusal('invalid', `The owner has not granted ${askerId} ${DELEGATE}.`);
    if (problem) throw new Refusal('conflict', problem);
    const { id } = await this.roster.get(idOrHandle.replace(/^@/, ''));
    if (id === askerId) throw new Refusal('invalid', 'An agent cannot delegate to itself.');
    const chosen = colleagues.find((colleague) => colleague.id === id);
    if (chosen?.obstacle) throw new Refusal('invalid', chosen.obstacle);
    if (chosen?.isAllowed) return id;
    const others = colleagues.filter(isAvailable).map((colleague) => colleague.id);
    const choice = others.length > 0 ? ` It may ask: ${others.join(', ')}.` : '';
    throw new Refusal('invalid', `The owner has not let ${askerId} delegate to ${id}.${choice}`);
  }

  /** Null removes the list. */
  async allow(idOrHandle: string, named: string[] | null): Promise<DelegationReport> {
    const { id: askerId } = await this.roster.get(idOrHandle);
    const ids = new Set<string>();
    for (const name of new Set(named)) ids.add((await this.roster.get(name)).id);
    if (ids.has(askerId)) throw new Refusal('invalid', 'An agent cannot delegate to itself.');
    await this.lists.write(askerId, named && [...ids]);
    return this.of(askerId);
  }
}

export function isAvailable({ isAllowed, obstacle }: Colleague): boolean {
  return isAllowed && !obstacle;
}

export function isDispatcher(agent: Agent | null): boolean {
  return agent?.roles.some((role) => DISPATCHING_ROLES.includes(role)) ?? false;
}

function colleagueOf(entry: RosterEntry, isAllowed: boolean): Colleague {
  const { name = entry.id, description = '' } = entry.agent ?? {};
  return { id: entry.id, name, description, isAllowed, obstacle: whyTakesNoWork(entry) };
}
