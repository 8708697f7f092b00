import { Injectable } from '@nestjs/common';
import { DataSource, In, IsNull } from 'typeorm';
import type { Transaction } from '#libs/database';
import { Refusal } from '#libs/kernel';
import type { CallFacts } from '#libs/plugin-sdk';
import { lockConversation } from '../conversations/lock.js';
import type { Locked } from '../lifecycle/run-ledger.service.js';
import { requestOf, Run } from '../lifecycle/run.entity.js';
import { Message } from '../transcript/message.entity.js';
import { ToolCall } from '../transcript/tool-call.entity.js';

export type Caller = Locked & { callId: string };

interface Tally {
  /** Model replies. */
  turns: number;
  /** Runs that one agent started for another. */
  handOffs: number;
}

/** An exchange is every run that one message has led to, through any number of agents. */
@Injectable()
export class Exchanges {
  constructor(private readonly dataSource: DataSource) {}

  async tallyOf(run: Run, tx?: Transaction): Promise<Tally> {
    const [tally]: [Tally] = await (tx ?? this.dataSource).manager.query(
      `select coalesce(sum(steps), 0)::int as turns, (count(*) filter (where depth > 0))::int as "handOffs"
       from steward.runs where id = $1 or request_id = $1`,
      [requestOf(run)],
    );
    return tally;
  }

  findRun(id: string, tx?: Transaction): Promise<Run | null> {
    return (tx ?? this.dataSource).manager.findOneBy(Run, { id });
  }

  /** The runs through which the work came to this one, nearest first. The last answers to the owner. */
  async askersOf(run: Run, tx: Transaction): Promise<Run[]> {
    const asker = run.depth > 0 && run.parentRunId && (await this.findRun(run.parentRunId, tx));
    return asker ? [asker, ...(await this.askersOf(asker, tx))] : [];
  }

  /** The id of the message that the run answers. */
  async openerOf({ id: runId }: Run): Promise<string | null> {
    const where = { runId, role: In(['user', 'notice']) };
    const opener = await this.dataSource.manager.findOne(Message, {
      select: { id: true, seq: true },
      where,
      order: { seq: 'ASC' },
    });
    return opener?.id ?? null;
  }

  /** For a tool that acts in its caller's conversation. A run that was stopped meanwhile can start nothing. */
  async lockCaller(tx: Transaction, { conversationId, provenance, toolUseId }: CallFacts): Promise<Caller> {
    if (!conversationId || !provenance)
      throw new Refusal('invalid', 'Only an agent can call this, in a conversation.');
    const conversation = await lockConversation(tx, conversationId);
    const run = await this.findRun(provenance().runId, tx);
    const call =
      run &&
      (await tx.manager.findOneBy(ToolCall, {
        runId: run.id,
        toolUseId,
        finishedAt: IsNull(),
        state: 'running',
      }));
    if (!conversation || !run || !call) throw new Refusal('conflict', 'The run has ended.');
    return { tx, conversation, run, callId: call.id };
  }
}
