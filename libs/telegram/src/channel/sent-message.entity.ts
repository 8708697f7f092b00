import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ApprovalState } from '#libs/plugin-sdk';

/** A message of the bot's in the chat, by which a reply finds its subject and a request its cards. */
@Entity('telegram_messages')
export class SentMessage {
  /** Telegram's `message_id`. */
  @PrimaryColumn('bigint')
  id!: string;

  @Column('uuid')
  notificationId!: string;

  /** Of the part of a card that holds the buttons. */
  @Column('uuid', { nullable: true })
  actionId!: string | null;

  @Column('text', { nullable: true })
  shownState!: ApprovalState | null;
}
