import type { Transactions } from '#libs/database';
import type { JobContext } from '#libs/jobs';
import type { Conversation } from '../conversations/conversation.entity.js';
import { lockConversation } from '../conversations/lock.js';
import type { Locked } from './run-ledger.service.js';
import type { Run } from './run.entity.js';

/** The run was stopped, deleted or taken over. Whoever did that has put its rows in order. */
export class LeaseLost extends Error {
  override readonly name = 'LeaseLost';
  override readonly message = 'This server no longer holds the run.';
}

/** One worker's right to carry a run forward. */
export class Lease {
  constructor(
    private readonly transactions: Transactions,
    private readonly token: string,
    readonly run: Run,
    /** As of the last write. */
    public conversation: Conversation,
    readonly job: JobContext,
  ) {}

  write<T>(work: (locked: Locked) => Promise<T>): Promise<T> {
    return this.transactions.run(async (tx) => {
      const conversation = await lockConversation(tx, this.run.conversationId);
      if (conversation?.lease !== this.token || this.run.status !== 'running') throw new LeaseLost();
      this.conversation = conversation;
      return work({ tx, conversation, run: this.run });
    });
  }
}
