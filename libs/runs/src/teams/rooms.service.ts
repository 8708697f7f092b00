import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, Not, Raw, Repository } from 'typeorm';
import { newestFirst, type Transaction } from '#libs/database';
import { Clock, LiveEvents, newId, type Page, type PageRequest, Refusal } from '#libs/kernel';
import { Conversation, type Team } from '../conversations/conversation.entity.js';
import { lockConversation } from '../conversations/lock.js';
import type { Message } from '../transcript/message.entity.js';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';

export type Room = Conversation & { team: Team };

export type RoomSettings = Pick<Room, 'title' | 'agentId' | 'team'>;

const HAS_TEAM = { team: Not(IsNull()) };

/** The conversations that several agents share. */
@Injectable()
export class Rooms {
  constructor(
    @InjectRepository(Conversation) private readonly rooms: Repository<Room>,
    private readonly writer: TranscriptWriter,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  list(page: PageRequest): Promise<Page<Room>> {
    return newestFirst(this.rooms, page, HAS_TEAM);
  }

  count(): Promise<number> {
    return this.rooms.countBy(HAS_TEAM);
  }

  find(id: string): Promise<Room | null> {
    return this.rooms.findOneBy({ ...HAS_TEAM, id });
  }

  /** Whatever the case of its letters. */
  named(name: string, tx?: Transaction): Promise<Room[]> {
    return (tx?.manager.withRepository(this.rooms) ?? this.rooms).findBy({
      ...HAS_TEAM,
      title: Raw((title) => `lower(${title}) = lower(:name)`, { name }),
    });
  }

  async lock(tx: Transaction, id: string): Promise<Room> {
    const conversation = await lockConversation(tx, id);
    if (!conversation || !isRoom(conversation)) throw new Refusal('not-found', `There is no group ${id}.`);
    return conversation;
  }

  async open(tx: Transaction, settings: RoomSettings): Promise<string> {
    const id = newId();
    const now = this.clock.now();
    await tx.manager.insert(Conversation, {
      ...settings,
      id,
      latestRunId: id,
      createdAt: now,
      updatedAt: now,
    });
    this.announce(tx, id);
    return id;
  }

  /** An archived one leaves the owner's list of conversations. */
  async change(tx: Transaction, id: string, { title, agentId, team }: RoomSettings): Promise<void> {
    await tx.manager.update(Conversation, { id }, { title, agentId, team, isUnattended: team.isArchived });
    this.announce(tx, id);
  }

  /** Writes in the transcript, and starts no run. */
  async post(
    tx: Transaction,
    id: string,
    message: Pick<Message, 'runId' | 'agentId' | 'role' | 'text'>,
  ): Promise<void> {
    await this.writer.append(tx, { ...message, conversationId: id });
  }

  private announce(tx: Transaction, conversationId: string): void {
    tx.afterCommit(() => {
      this.events.publish({ type: 'groups.changed' });
      this.events.publish({ type: 'conversation.changed', conversationId });
    });
  }
}

export function isRoom(conversation: Conversation): conversation is Room {
  return conversation.team !== null;
}
