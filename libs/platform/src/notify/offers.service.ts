import { Injectable } from '@nestjs/common';
import { Transactions } from '#libs/database';
import { Refusal } from '#libs/kernel';
import { NotificationInbox, Outbox } from '#libs/notifications';
import { ConversationsService, Inbox } from '#libs/runs';

/** The buttons of a message. Each starts an ordinary run, once, and authorises nothing. */
@Injectable()
export class Offers {
  constructor(
    private readonly outbox: Outbox,
    private readonly notifications: NotificationInbox,
    private readonly conversations: ConversationsService,
    private readonly inbox: Inbox,
    private readonly transactions: Transactions,
  ) {}

  /** `origin` names a `RunOrigin`, for an answer that is awaited somewhere other than the dashboard. */
  async take(id: string, index: number, origin?: string): Promise<{ conversationId: string; runId: string }> {
    const { agentId, conversationId } = await this.outbox.get(id);
    if (!agentId) throw new Refusal('conflict', 'This message has no agent to take an offer up.');
    // The prompt is a model's, and only its own conversation knows whose text shaped it.
    if (conversationId) await this.conversations.get(conversationId);
    return this.transactions.run(async (tx) => {
      const { prompt } = await this.notifications.takeOffer(tx, id, index);
      return this.inbox.acceptIn(tx, {
        agentId,
        conversationId: conversationId ?? undefined,
        text: prompt,
        origin,
      });
    });
  }
}
