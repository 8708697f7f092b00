import { Injectable } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { clip, isId, parseInput, Refusal } from '#libs/kernel';
import { openRunsIn, type Room, Rooms, type RoomSettings, Roster, RunStopper } from '#libs/runs';
import { Settling } from '../units/settling.service.js';
import { Units } from '../units/units.service.js';
import {
  DEFAULT_LIMITS,
  type GroupChanges,
  groupChanges,
  type GroupRequest,
  groupRequest,
} from './group-input.js';

const MAX_GROUPS = 200;
const ARCHIVED = 'The group was archived.';

/** Makes and changes groups. A group is a conversation, and has that conversation's id. */
@Injectable()
export class Groups {
  constructor(
    private readonly rooms: Rooms,
    private readonly roster: Roster,
    private readonly units: Units,
    private readonly settling: Settling,
    private readonly stopper: RunStopper,
    private readonly transactions: Transactions,
  ) {}

  async get(idOrName: string): Promise<Room> {
    const byId = isId(idOrName) && (await this.rooms.find(idOrName));
    const [room, namesake] = byId ? [byId] : await this.rooms.named(idOrName.normalize());
    if (!room) throw new Refusal('not-found', `There is no group ${clip(idOrName, 80)}.`);
    if (namesake) throw new Refusal('conflict', `Several groups are called ${room.title}. Use its id.`);
    return room;
  }

  async create(request: GroupRequest): Promise<Room> {
    const settings = await this.draftNew(request);
    return this.get(await this.transactions.run((tx) => this.rooms.open(tx, settings)));
  }

  async change(idOrName: string, changes: GroupChanges): Promise<Room> {
    const { id } = await this.get(idOrName);
    await this.transactions.run(async (tx) => {
      const room = await this.rooms.lock(tx, id);
      const settings = await this.draftChange(room, changes, tx);
      const { members } = settings.team;
      const stranded = (await this.units.openIn(tx, id)).filter(
        ({ creatorId, assigneeId }) => !members.includes(creatorId) || !members.includes(assigneeId),
      );
      if (stranded.length > 0) {
        const references = stranded.map(({ reference }) => reference).join(', ');
        throw new Refusal(
          'conflict',
          `A member who would leave has open work: ${references}. Cancel it first.`,
        );
      }
      await this.rooms.change(tx, id, settings);
    });
    return this.get(id);
  }

  /** Archiving stops its runs and cancels its open work. The transcript stays. */
  async setArchived(idOrName: string, isArchived: boolean): Promise<Room> {
    const { id } = await this.get(idOrName);
    await this.transactions.run(async (tx) => {
      const room = await this.rooms.lock(tx, id);
      if (isArchived) {
        for (const run of await openRunsIn(tx, id)) await this.stopper.stopWithin(tx, id, run.id, ARCHIVED);
        for (const unit of await this.units.openIn(tx, id)) {
          await this.settling.cancel(tx, unit, ARCHIVED);
        }
      }
      await this.rooms.change(tx, id, { ...room, team: { ...room.team, isArchived } });
    });
    return this.get(id);
  }

  async draftNew(given: GroupRequest): Promise<RoomSettings> {
    const request = parseInput('The group', groupRequest, given);
    if ((await this.rooms.count()) >= MAX_GROUPS) {
      throw new Refusal('too-many', `There are already ${MAX_GROUPS} groups. Delete one first.`);
    }
    const team = { ...DEFAULT_LIMITS, members: [], isArchived: false };
    const coordinator = request.coordinator ?? request.members[0];
    return this.draftChange({ title: '', agentId: '', team }, { ...request, coordinator });
  }

  async draftChange(before: RoomSettings, given: GroupChanges, tx?: Transaction): Promise<RoomSettings> {
    const { team } = before;
    const {
      name = before.title,
      members: named = team.members,
      coordinator = before.agentId,
      turnBudget = team.turnBudget,
      openUnitCap = team.openUnitCap,
    } = parseInput('The group', groupChanges, given);
    // A member whose agent has since been deleted does not stand in the way of other changes.
    const idOf = async (agent: string): Promise<string> =>
      team.members.includes(agent) ? agent : (await this.roster.get(agent.replace(/^@/, ''))).id;

    const members = [...new Set(await Promise.all(named.map(idOf)))];
    if (members.length < 2) throw new Refusal('invalid', 'A group needs at least two agents.');
    const agentId = await idOf(coordinator);
    if (!members.includes(agentId)) {
      throw new Refusal('invalid', `The coordinator, ${agentId}, must be one of the members.`);
    }
    const title = name.normalize();
    const isRenamed = title.toLowerCase() !== before.title.toLowerCase();
    if (isRenamed && (await this.rooms.named(title, tx)).length > 0) {
      throw new Refusal('conflict', `There is already a group called ${title}. Choose another name.`);
    }
    return { title, agentId, team: { ...team, members, turnBudget, openUnitCap } };
  }
}
