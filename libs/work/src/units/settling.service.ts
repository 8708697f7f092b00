import { Injectable } from '@nestjs/common';
import type { Transaction } from '#libs/database';
import { Clock, Refusal } from '#libs/kernel';
import { type Caller, openRunsIn, Rooms, type Run, RunStopper } from '#libs/runs';
import { HandOffs } from '../hand-offs.service.js';
import { mayServe } from './may-serve.js';
import { refuseIf } from './refuse-if.js';
import { ASSIGN, CLOSE, closureOf, READ, whyClosed, whyNoClose, whyNoReport } from './unit-rules.js';
import { Units } from './units.service.js';
import type { Report, WorkUnit } from './work-unit.entity.js';

const REPORTED = { review: 'is ready for review', blocked: 'is blocked' };

export interface Verdict {
  state: 'done' | 'cancelled';
  verdict: string;
}

/** Moves an open unit on. Each move commits with its post, and a call that is made again changes nothing. */
@Injectable()
export class Settling {
  constructor(
    private readonly units: Units,
    private readonly handOffs: HandOffs,
    private readonly rooms: Rooms,
    private readonly stopper: RunStopper,
    private readonly clock: Clock,
  ) {}

  async report(
    caller: Caller,
    unit: WorkUnit,
    { state, summary }: Pick<Report, 'state' | 'summary'>,
  ): Promise<void> {
    const { tx, run, callId } = caller;
    if (unit.lastCallId === callId) return;
    refuseIf(whyNoReport(unit, run, state));

    await this.post(caller, `Work unit ${unit.reference} ${REPORTED[state]}: ${summary}`);
    await this.takeOutOfLine(tx, unit);
    const readBy = await this.handOffs.giveTurn(caller, {
      agentId: unit.creatorId,
      depth: await this.handOffs.depthOnReturnTo(caller, unit.creatorId),
      text: `Work that you assigned has been reported on above. Judge each report by its criteria, which ${READ} shows. Then call ${CLOSE}, or ${ASSIGN} with follows to have it carried on. If it needs something that only the owner knows, ask them and leave it open.`,
    });
    const report = { state, summary, runId: run.id, at: this.clock.now().toISOString() };
    await this.units.change(tx, unit, {
      state,
      reports: [...unit.reports, report],
      readBy,
      lastCallId: callId,
    });
  }

  async close(caller: Caller, unit: WorkUnit, { state, verdict }: Verdict): Promise<void> {
    const { tx, run, callId } = caller;
    if (unit.lastCallId === callId) return;
    refuseIf(whyNoClose(unit, run, state));
    if ((await this.runsOn(tx, unit)).some(({ startedAt }) => startedAt)) {
      throw new Refusal(
        'conflict',
        `${unit.assigneeId} is still at work on ${unit.reference}. Wait for their turn to end.`,
      );
    }

    await this.post(caller, `Closed work unit ${unit.reference} as ${state}: ${verdict}`);
    await this.takeOutOfLine(tx, unit);
    await this.units.change(tx, unit, {
      state,
      verdict,
      closure: closureOf(unit, 'close'),
      lastCallId: callId,
    });
  }

  /** The owner's word. It stops the assignee's turn too, with any approval that it waits for. */
  async cancel(tx: Transaction, unit: WorkUnit, reason: string | null): Promise<void> {
    refuseIf(whyClosed(unit));
    for (const { id } of await this.runsOn(tx, unit))
      await this.stopper.stopWithin(tx, unit.groupId, id, 'The work was cancelled.');
    const text = `The owner cancelled work unit ${unit.reference}. ${reason ?? ''}`.trim();
    await this.rooms.post(tx, unit.groupId, { runId: null, agentId: null, role: 'notice', text });
    await this.units.change(tx, unit, {
      state: 'cancelled',
      verdict: reason,
      closure: closureOf(unit, 'cancellation'),
    });
  }

  private post({ tx, run }: Caller, text: string): Promise<void> {
    return this.rooms.post(tx, run.conversationId, {
      runId: run.id,
      agentId: run.agentId,
      role: 'post',
      text,
    });
  }

  /** The assignee's turns on the unit that have not ended. */
  private async runsOn(tx: Transaction, unit: WorkUnit): Promise<Run[]> {
    return (await openRunsIn(tx, unit.groupId)).filter((run) => mayServe(run, unit));
  }

  /** So a turn that an assignment starts always finds its unit still assigned. */
  private async takeOutOfLine(tx: Transaction, unit: WorkUnit): Promise<void> {
    const inLine = (await this.runsOn(tx, unit)).find(({ id, startedAt }) => id === unit.runId && !startedAt);
    const why = `Work unit ${unit.reference} no longer needs it.`;
    if (inLine) await this.stopper.stopWithin(tx, unit.groupId, inLine.id, why);
  }
}
