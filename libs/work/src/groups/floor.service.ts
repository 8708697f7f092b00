import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import {
  Exchanges,
  type Locked,
  openRunsIn,
  requestOf,
  Rooms,
  Roster,
  type RosterEntry,
  type Run,
  TurnEndings,
} from '#libs/runs';
import { HandOffs } from '../hand-offs.service.js';
import { whyTakesNoWork } from '../recipients.js';
import { Units } from '../units/units.service.js';
import { addresseesIn } from './mentions.js';

const ALL_HEARD = 'Those you asked have had their turn. Carry on, or tell the owner where things stand.';

/** Decides who speaks next when a member's turn ends. */
@Injectable()
export class Floor implements OnModuleInit {
  constructor(
    private readonly endings: TurnEndings,
    private readonly exchanges: Exchanges,
    private readonly handOffs: HandOffs,
    private readonly roster: Roster,
    private readonly rooms: Rooms,
    private readonly units: Units,
  ) {}

  onModuleInit(): void {
    this.endings.listen((ended) => this.passOn(ended));
  }

  private async passOn(ended: Locked): Promise<void> {
    if (!ended.conversation.team) return;
    const askers = await this.exchanges.askersOf(ended.run, ended.tx);
    for (const member of await this.addressedBy(ended)) {
      await this.orSayWhyNot(ended, member.id, () => this.giveTo(ended, member, askers));
    }
    const opener = askers.at(-1);
    if (opener) await this.orSayWhyNot(ended, opener.agentId, () => this.giveBack(ended, opener));
  }

  private async addressedBy({ conversation, run }: Locked): Promise<RosterEntry[]> {
    const handles = run.status === 'done' ? addresseesIn(run.answer) : [];
    if (handles.length === 0) return [];
    const members = await this.roster.among(conversation.team?.members ?? []);
    const others = members.filter(({ id }) => id !== run.agentId);
    return handles.flatMap((handle) => others.find(({ agent }) => agent?.handle === handle) ?? []);
  }

  private async giveTo(ended: Locked, member: RosterEntry, askers: Run[]): Promise<void> {
    // The opener's turn comes once everyone else has had theirs.
    if (member.id === askers.at(-1)?.agentId) return;
    const obstacle = whyTakesNoWork(member);
    if (obstacle) throw new Refusal('invalid', obstacle);
    const depth = askers.find(({ agentId }) => agentId === member.id)?.depth ?? ended.run.depth + 1;
    await this.handOffs.checkLimits(ended, depth);
    const text = 'A colleague has turned to you above. Answer them.';
    await this.handOffs.giveTurn(ended, { agentId: member.id, depth, text });
  }

  private async giveBack(ended: Locked, { agentId }: Run): Promise<void> {
    const { tx, conversation, run } = ended;
    if ((await this.isOutOfTurns(ended)) || (await this.isStillOwed(ended, agentId))) return;
    const unsettled = (await this.units.openIn(tx, conversation.id))
      .filter(({ creatorId }) => creatorId === agentId)
      .map(({ reference, state }) => `${reference} (${state === 'assigned' ? 'no report yet' : state})`);
    const lines = [
      run.problem && `The turn of ${run.agentId} ended early: ${JSON.stringify(run.problem)}`,
      ALL_HEARD,
      unsettled.length > 0 && `Your open work units: ${unsettled.join(', ')}.`,
    ];
    await this.handOffs.giveTurn(ended, { agentId, depth: 0, text: lines.filter(Boolean).join('\n') });
  }

  /** The run that found the budget spent has said so. */
  private async isOutOfTurns({ tx, conversation: { team }, run }: Locked): Promise<boolean> {
    return (
      run.status === 'stopped' &&
      team !== null &&
      (await this.exchanges.tallyOf(run, tx)).turns >= team.turnBudget
    );
  }

  /** Whether the exchange has a turn to come that is the opener's, or that it asked for. */
  private async isStillOwed({ tx, run }: Locked, openerId: string): Promise<boolean> {
    for (const other of await openRunsIn(tx, run.conversationId)) {
      if (requestOf(other) !== requestOf(run)) continue;
      const opener = (await this.exchanges.askersOf(other, tx)).at(-1) ?? other;
      if (opener.agentId === openerId) return true;
    }
    return false;
  }

  private async orSayWhyNot({ tx, run }: Locked, agentId: string, give: () => Promise<void>): Promise<void> {
    try {
      await give();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const text = `${agentId} was not given the turn. ${error.message}`;
      await this.rooms.post(tx, run.conversationId, {
        runId: run.id,
        agentId: run.agentId,
        role: 'problem',
        text,
      });
    }
  }
}
