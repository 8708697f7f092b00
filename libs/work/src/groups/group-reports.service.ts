import { Injectable } from '@nestjs/common';
import { mapPage, type Page, type PageRequest } from '#libs/kernel';
import { type Room, Rooms, Roster, type RosterEntry, type Team } from '#libs/runs';
import { holds } from '../recipients.js';
import { ASSIGN, whyTakesNoUnit } from '../units/unit-rules.js';
import { Units } from '../units/units.service.js';

export interface Member {
  id: string;
  handle: string;
  name: string;
  canAssign: boolean;
  /** Why it cannot be assigned work. */
  obstacle: string | null;
}

export interface GroupReport extends Omit<Team, 'members'> {
  /** Also the id of its conversation. */
  id: string;
  name: string;
  coordinator: string;
  members: Member[];
  openUnits: number;
  createdAt: Date;
  updatedAt: Date;
}

/** Groups as the owner is shown them, with what each member can do now. */
@Injectable()
export class GroupReports {
  constructor(
    private readonly rooms: Rooms,
    private readonly roster: Roster,
    private readonly units: Units,
  ) {}

  async list(page: PageRequest): Promise<Page<GroupReport>> {
    const rooms = await this.rooms.list(page);
    return mapPage(rooms, await this.reporterFor(rooms.items));
  }

  async on(room: Room): Promise<GroupReport> {
    return (await this.reporterFor([room]))(room);
  }

  private async reporterFor(rooms: Room[]): Promise<(room: Room) => GroupReport> {
    const entries = new Map((await this.roster.list()).map((entry) => [entry.id, entry]));
    const open = await this.units.countOpen(rooms.map(({ id }) => id));
    return ({ id, title, agentId, team, createdAt, updatedAt }) => ({
      id,
      name: title,
      coordinator: agentId,
      ...team,
      members: team.members.map((member) => memberOf(member, entries.get(member))),
      openUnits: open.get(id) ?? 0,
      createdAt,
      updatedAt,
    });
  }
}

function memberOf(id: string, entry: RosterEntry | undefined): Member {
  const { handle = id, name = id } = entry?.agent ?? {};
  if (!entry) return { id, handle, name, canAssign: false, obstacle: `The agent ${id} was deleted.` };
  return { id, handle, name, canAssign: holds(entry, ASSIGN), obstacle: whyTakesNoUnit(entry) };
}
