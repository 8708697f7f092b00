import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, Repository } from 'typeorm';
import { PermissionsService } from '#libs/approvals';
import { type Transaction, Transactions } from '#libs/database';
import { LiveEvents, type Page, pageOf, type PageRequest, Refusal } from '#libs/kernel';
import { RunStopper } from '../lifecycle/run-stopper.service.js';
import { Conversation } from './conversation.entity.js';
import { found } from './lock.js';

@Injectable()
export class ConversationsService {
  constructor(
    @InjectRepository(Conversation) private readonly conversations: Repository<Conversation>,
    private readonly stopper: RunStopper,
    private readonly permissions: PermissionsService,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
  ) {}

  /** The most recently active first. */
  async list({ limit, cursor, agentId }: PageRequest & { agentId?: string }): Promise<Page<Conversation>> {
    const rows = await this.conversations.find({
      where: {
        isUnattended: false,
        ...(agentId && { agentId }),
        ...(cursor && { latestRunId: LessThan(cursor) }),
      },
      order: { latestRunId: 'DESC' },
      take: limit + 1,
    });
    return pageOf(rows, limit, ({ latestRunId }) => latestRunId);
  }

  async get(id: string, tx?: Transaction): Promise<Conversation> {
    return found(await (tx ?? this.conversations).manager.findOneBy(Conversation, { id }), id);
  }

  async rename(id: string, title: string): Promise<Conversation> {
    const conversation = await this.get(id);
    if (conversation.team)
      throw new Refusal('invalid', 'That conversation is a group. Edit the group to rename it.');
    await this.conversations.update({ id }, { title });
    this.announce(conversation);
    return { ...conversation, title };
  }

  /** Its approvals stay, as the record of what was done, and so does its usage. */
  async remove(id: string): Promise<void> {
    const conversation = await this.get(id);
    await this.transactions.run(async (tx) => {
      await this.stopper.stopWithin(tx, id);
      // Its delegates' conversations go with it, but for those in which the owner has written.
      await tx.manager.update(Conversation, { parentId: id, isUnattended: false }, { parentId: null });
      await tx.manager.delete(Conversation, { id });
    });
    await this.permissions.revokeAll({ conversationId: id });
    this.announce(conversation);
  }

  private announce({ id, team }: Conversation): void {
    this.events.publish({ type: 'conversation.changed', conversationId: id });
    if (!team) return;
    this.events.publish({ type: 'groups.changed' });
    this.events.publish({ type: 'work.changed' });
  }
}
