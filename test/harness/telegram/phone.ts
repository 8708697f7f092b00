import { randomUUID } from 'node:crypto';
import { expect } from '@jest/globals';
import { eventually } from '../eventually.js';
import type { BotApi } from './bot-api.js';
import type { SentMessage } from './chats.js';

/** One person's private chat with the bot. */
export class Phone {
  private readCount = 0;

  constructor(
    private readonly bot: BotApi,
    readonly id: number,
  ) {}

  get messages() {
    return this.bot.chats.messages.filter(({ chatId }) => chatId === this.id);
  }

  get unread() {
    return this.messages.slice(this.readCount);
  }

  private get chat() {
    return { id: this.id, type: 'private' };
  }

  private get user() {
    return { id: this.id, is_bot: false, first_name: `User ${this.id}` };
  }

  send(content: string | object, more: object = {}) {
    this.bot.chats.known.add(this.id);
    const head = { message_id: this.bot.chats.nextMessageId(), date: 1, chat: this.chat, from: this.user };
    const body = typeof content === 'string' ? { text: content } : content;
    return this.bot.updates.push({ message: { ...head, ...body, ...more } });
  }

  /** The fields by which a message refers to a file. */
  upload(bytes: Buffer, more: object = {}) {
    const id = randomUUID();
    this.bot.files.set(id, bytes);
    return { file_id: id, file_size: bytes.length, ...more };
  }

  /** Waits for the next message from the bot. */
  async next() {
    await eventually(() => expect(this.unread).not.toEqual([]));
    return this.messages[this.readCount++]!;
  }

  async ask(content: string | object, more: object = {}) {
    this.send(content, more);
    return (await this.next()).text;
  }

  markRead() {
    this.readCount = this.messages.length;
  }

  /** Returns the id of the press, without waiting. */
  tap(message: SentMessage, label: string) {
    const button = message.buttons.find(({ text }) => text === label);
    if (!button) throw new Error(`No button "${label}" among: ${labelsOf(message).join(', ')}`);
    const id = randomUUID();
    this.bot.presses.set(id, null);
    const under = { message_id: message.id, date: 1, chat: this.chat };
    this.bot.updates.push({
      callback_query: { id, from: this.user, message: under, data: button.callback_data },
    });
    return id;
  }

  /** Returns what the bot answers to the press. */
  async press(message: SentMessage, label: string) {
    const id = this.tap(message, label);
    await eventually(() => expect(this.bot.presses.get(id)).not.toBeNull());
    return this.bot.presses.get(id);
  }
}

export function labelsOf({ buttons }: SentMessage) {
  return buttons.map(({ text }) => text);
}
