import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Action, ActionsService } from '#libs/approvals';
import { Transactions } from '#libs/database';
import { isId } from '#libs/kernel';
import { ToolGate, ToolRegistry } from '#libs/tools';
import { UntrustedMarks } from '../conversations/untrusted-marks.service.js';
import { LeaseLost } from '../lifecycle/lease.js';
import { type Locked, RunLedger } from '../lifecycle/run-ledger.service.js';
import { RunOrigins } from '../lifecycle/run-origins.service.js';
import { Run } from '../lifecycle/run.entity.js';
import { Delegates } from '../teams/delegates.service.js';
import { INTERRUPTED } from '../transcript/call-result.js';
import type { ToolCall } from '../transcript/tool-call.entity.js';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';
import { factsOf, type Turn } from './turn.js';

/** Takes a run's tool calls through the gate. A call is marked as running first, so a restart repeats none unasked. */
@Injectable()
export class CallRunner {
  constructor(
    private readonly gate: ToolGate,
    private readonly registry: ToolRegistry,
    private readonly delegates: Delegates,
    private readonly origins: RunOrigins,
    private readonly actions: ActionsService,
    private readonly writer: TranscriptWriter,
    private readonly marks: UntrustedMarks,
    private readonly ledger: RunLedger,
    private readonly transactions: Transactions,
  ) {}

  async call(turn: Turn, call: ToolCall): Promise<void> {
    const { lease, tools, signal } = turn;
    const facts = factsOf(turn, call);
    const granted = tools.map(({ name }) => name);
    const detail = granted.includes(call.tool)
      ? await this.gate.traceDetailFor(call.tool, call.args, facts)
      : null;
    await lease.write(({ tx, conversation }) => this.writer.start(tx, conversation, call, detail));
    const parent = await this.delegates.parentOf(lease.run);
    let awaited: string | undefined;
    const outcome = await this.gate.call(call.tool, call.args, {
      kind: 'agent',
      granted,
      callId: call.id,
      facts: { ...facts, suspend: (id) => (awaited = id) },
      parent: parent && {
        runId: parent.id,
        conversationId: parent.conversationId,
        isAttended: this.origins.of(parent).isAttended,
      },
    });
    if (outcome.kind === 'action') return this.waitFor(turn, call, outcome.action);

    if (outcome.kind === 'refused') signal.throwIfAborted();
    return lease.write(async (locked) => {
      const { tx, conversation } = locked;
      const result =
        outcome.kind === 'done'
          ? outcome
          : { error: `${outcome.reason}: ${outcome.message}`, haltsRun: outcome.haltsRun };
      if (outcome.kind === 'done' || outcome.hasRun) await this.marks.afterCall(tx, conversation, call.tool);
      if (awaited && (await this.waitForDelegate(locked, call))) return;
      if (awaited && (await this.suspendOn(locked, call, awaited))) return;
      await this.writer.finish(tx, conversation, call, result);
    });
  }

  skip({ lease }: Turn, call: ToolCall, why: string): Promise<void> {
    const result = { error: `skipped: This call did not run, because ${why}` };
    return lease.write(({ tx, conversation }) => this.writer.finish(tx, conversation, call, result));
  }

  recover({ lease }: Turn, call: ToolCall): Promise<void> {
    return lease.write(async (locked) => {
      const { tx, conversation } = locked;
      const [action] = await this.actions.forCalls(tx, [call.id]);
      if (action) return this.attach(locked, call, action);
      if (await this.waitForDelegate(locked, call)) return undefined;
      const conduct = this.registry.get(call.tool)?.conduct;
      if (conduct?.isRetryable) return this.writer.planAgain(tx, conversation, call);
      return this.writer.finish(tx, conversation, call, { ...INTERRUPTED, haltsRun: conduct?.haltsOnFault });
    });
  }

  /** False unless the call has started a delegate. The step's other calls go on meanwhile. */
  private async waitForDelegate({ tx, conversation }: Locked, call: ToolCall): Promise<boolean> {
    const delegate = await this.delegates.runFor(tx, call);
    if (delegate) await this.writer.wait(tx, conversation, call, { delegatedTo: delegate.conversationId });
    return delegate !== null;
  }

  /** False unless the action is a pending one of this run, on which no other call waits. */
  private async suspendOn(locked: Locked, call: ToolCall, actionId: string): Promise<boolean> {
    const { tx, conversation, run } = locked;
    if (!isId(actionId)) return false;
    const unclaimed = { id: actionId, runId: run.id, state: 'pending', callId: IsNull() } as const;
    const { affected } = await tx.manager.update(Action, unclaimed, { callId: call.id });
    if (!affected) return false;
    await this.writer.wait(tx, conversation, call, { actionId });
    await this.ledger.suspend(locked);
    return true;
  }

  private async waitFor({ lease }: Turn, call: ToolCall, action: Action): Promise<void> {
    try {
      await lease.write((locked) => this.attach(locked, call, action));
    } catch (error) {
      if (error instanceof LeaseLost) await this.withdrawIfEnded(lease.run.id);
      throw error;
    }
  }

  private async attach(locked: Locked, call: ToolCall, action: Action): Promise<void> {
    await this.writer.wait(locked.tx, locked.conversation, call, { actionId: action.id });
    // Its effect is already on its way, and the calls after it must not overtake it.
    if (action.permissionId) await this.ledger.suspend(locked);
  }

  /** A stop that came while the card was being drawn up could not withdraw it. */
  private withdrawIfEnded(runId: string): Promise<void> {
    return this.transactions.run(async (tx) => {
      const run = await tx.manager.findOneBy(Run, { id: runId });
      if (!run || run.finishedAt) await this.actions.withdraw(tx, runId, 'The run had ended.');
    });
  }
}
