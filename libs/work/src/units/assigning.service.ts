import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import { type Caller, type Room, Rooms, Roster, type RosterEntry } from '#libs/runs';
import { HandOffs } from '../hand-offs.service.js';
import { refuseIf } from './refuse-if.js';
import { closureOf, READ, REPORT, whyNoContinuation, whyTakesNoUnit } from './unit-rules.js';
import { newReference, Units } from './units.service.js';
import type { WorkUnit } from './work-unit.entity.js';

export interface Assignment extends Pick<WorkUnit, 'outcome' | 'criteria' | 'context'> {
  assignee: string;
  follows?: string;
}

export type GroupCaller = Caller & { conversation: Room };

/** Opens a work unit. Its post, its row and the assignee's turn commit together. */
@Injectable()
export class Assigning {
  constructor(
    private readonly units: Units,
    private readonly roster: Roster,
    private readonly handOffs: HandOffs,
    private readonly rooms: Rooms,
  ) {}

  /** Returns the reference. */
  async assign(caller: GroupCaller, assignment: Assignment): Promise<string> {
    const { tx, conversation: room, run, callId } = caller;
    const earlier = await this.units.find(tx, callId);
    if (earlier) return earlier.reference;

    const assignee = await this.assigneeFor(caller, assignment.assignee);
    const followed = assignment.follows ? await this.units.namedBy(caller, assignment.follows) : undefined;
    if (followed) refuseIf(whyNoContinuation(followed, run, assignee.id));
    else await this.checkCap(caller);
    const depth = run.depth + 1;
    await this.handOffs.checkLimits(caller, depth);

    const { outcome, criteria, context } = assignment;
    const reference = newReference();
    const unit = { reference, outcome, criteria, context, follows: followed?.reference ?? null };
    const text = postOf(assignee.agent?.handle ?? assignee.id, unit);
    await this.rooms.post(tx, room.id, { runId: run.id, agentId: run.agentId, role: 'post', text });
    const runId = await this.handOffs.giveAssignment(caller, {
      agentId: assignee.id,
      depth,
      text: `Work unit ${reference} is yours, as set out above. Do that and no more, and then call ${REPORT}, also if you are blocked. If it is out of view, call ${READ}.`,
    });
    const parties = { groupId: room.id, creatorId: run.agentId, assigneeId: assignee.id };
    await this.units.add(tx, { ...unit, ...parties, id: callId, runId });
    if (followed) {
      const closure = closureOf(followed, 'continuation');
      await this.units.change(tx, followed, { state: 'done', closure, continuedBy: reference });
    }
    return reference;
  }

  private async assigneeFor({ conversation: room, run }: GroupCaller, name: string): Promise<RosterEntry> {
    const members = await this.roster.among(room.team.members);
    const assignee =
      members.find(({ agent }) => agent?.handle === name) ?? members.find(({ id }) => id === name);
    if (!assignee) {
      const handles = members.map(({ id, agent }) => agent?.handle ?? id).join(', ');
      throw new Refusal('invalid', `${name} is not a member of this group. Its members are: ${handles}.`);
    }
    if (assignee.id === run.agentId) throw new Refusal('invalid', 'You cannot assign work to yourself.');
    refuseIf(whyTakesNoUnit(assignee));
    return assignee;
  }

  private async checkCap({ tx, conversation: room, run }: GroupCaller): Promise<void> {
    const open = (await this.units.openIn(tx, room.id)).filter(({ creatorId }) => creatorId === run.agentId);
    if (open.length < room.team.openUnitCap) return;
    const references = open.map(({ reference }) => reference).join(', ');
    throw new Refusal(
      'too-many',
      `You have as many open work units as this group allows: ${references}. Close one first.`,
    );
  }
}

function postOf(
  handle: string,
  {
    reference,
    follows,
    outcome,
    criteria,
    context,
  }: Pick<WorkUnit, 'reference' | 'follows' | 'outcome' | 'criteria' | 'context'>,
): string {
  const lineage = follows ? `, which carries on ${follows}` : '';
  return [
    `Assigned @${handle} work unit ${reference}${lineage}: ${outcome}`,
    `Done when: ${criteria}`,
    `Context: ${context}`,
  ].join('\n\n');
}
