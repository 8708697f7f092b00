import {
  ApiError,
  badRequest,
  checkCaption,
  checkKeyboard,
  checkText,
  checkUpload,
  type Entity,
  type Keyboard,
} from './rules.js';

export interface SentMessage {
  id: number;
  chatId: number;
  text: string;
  entities: Entity[];
  buttons: Keyboard['inline_keyboard'][number];
  hasPreview: boolean;
  file?: { kind: string; name: string; bytes: Buffer };
}

export interface Params {
  chat_id?: number | string;
  message_id?: number;
  text?: string;
  caption?: string;
  entities?: Entity[];
  parse_mode?: string;
  reply_markup?: Keyboard;
  link_preview_options?: { is_disabled?: boolean };
  upload?: { name: string; bytes: Buffer };
  [other: string]: unknown;
}

/** What the bot has said, as the people in its chats see it now. */
export class Chats {
  readonly messages: SentMessage[] = [];
  /** A bot may write only to those who wrote to it. */
  readonly known = new Set<number>();
  readonly blocked = new Set<number>();
  private count = 0;

  nextMessageId() {
    return ++this.count;
  }

  sendText(params: Params) {
    checkText(params.text ?? '', params.entities, params.parse_mode);
    return this.add(params, { text: params.text! });
  }

  sendFile(kind: string, params: Params) {
    if (!params.upload) throw badRequest(`there is no ${kind} in the request`);
    checkCaption(params.caption);
    checkUpload(kind, params.upload.name, params.upload.bytes);
    return this.add(params, { text: params.caption ?? '', file: { kind, ...params.upload } });
  }

  /** An edit that brings no keyboard removes the one that was there. */
  edit(params: Params) {
    const chatId = this.reach(params);
    const message = this.messages.find((sent) => sent.id === params.message_id && sent.chatId === chatId);
    if (!message) throw badRequest('message to edit not found');
    const { text, entities = [] } = params;
    if (text !== undefined) checkText(text, entities, params.parse_mode);
    checkKeyboard(params.reply_markup);
    const edited = {
      ...message,
      ...(text !== undefined && { text, entities, hasPreview: !params.link_preview_options?.is_disabled }),
      buttons: params.reply_markup?.inline_keyboard.flat() ?? [],
    };
    if (JSON.stringify(edited) === JSON.stringify(message)) throw badRequest('message is not modified');
    Object.assign(message, edited);
    return { message_id: message.id };
  }

  reach(params: Params) {
    const chatId = Number(params.chat_id);
    if (!this.known.has(chatId)) throw badRequest('chat not found');
    if (this.blocked.has(chatId)) throw new ApiError(403, 'Forbidden: bot was blocked by the user');
    return chatId;
  }

  private add(params: Params, content: Pick<SentMessage, 'text' | 'file'>) {
    const chatId = this.reach(params);
    checkKeyboard(params.reply_markup);
    const id = this.nextMessageId();
    this.messages.push({
      id,
      chatId,
      entities: params.entities ?? [],
      buttons: params.reply_markup?.inline_keyboard.flat() ?? [],
      hasPreview: !content.file && !params.link_preview_options?.is_disabled,
      ...content,
    });
    return { message_id: id, chat: { id: chatId, type: 'private' } };
  }
}
