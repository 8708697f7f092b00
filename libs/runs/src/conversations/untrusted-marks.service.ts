import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { distinctSources, RecalledSources } from '#libs/memory';
import type { UntrustedSource } from '#libs/plugin-sdk';
import { ToolRegistry } from '#libs/tools';
import { Conversation } from './conversation.entity.js';
import { lockConversation } from './lock.js';

/** Records whose text, other than the owner's, has come into a conversation. */
@Injectable()
export class UntrustedMarks implements OnModuleInit {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly recalled: RecalledSources,
    private readonly transactions: Transactions,
  ) {}

  onModuleInit(): void {
    this.recalled.listen((conversationId, sources) =>
      this.transactions.run(async (tx) => {
        const conversation = await lockConversation(tx, conversationId);
        if (conversation) await this.add(tx, conversation, sources);
      }),
    );
  }

  /** Call it when a tool has answered, even with an error: an error can quote a page too. */
  async afterCall(tx: Transaction, conversation: Conversation, tool: string): Promise<void> {
    const kind = this.registry.get(tool)?.untrusted;
    if (kind) await this.add(tx, conversation, [{ kind, tool }]);
  }

  async add({ manager }: Transaction, conversation: Conversation, sources: UntrustedSource[]): Promise<void> {
    conversation.untrusted = distinctSources([...conversation.untrusted, ...sources]);
    await manager.update(Conversation, { id: conversation.id }, { untrusted: conversation.untrusted });
  }
}
