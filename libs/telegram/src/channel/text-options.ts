import type { InlineKeyboardMarkup, LinkPreviewOptions, MessageEntity } from 'grammy/types';
import type { Keyboard } from '../buttons/button-data.js';
import type { RichText } from '../text/rich-text.js';

interface TextOptions {
  entities: MessageEntity[];
  link_preview_options: LinkPreviewOptions;
  reply_markup?: InlineKeyboardMarkup;
}

/** There is never a preview: Telegram would fetch an address that a model wrote, with whatever it holds. */
export function optionsOf({ entities }: RichText, keyboard: Keyboard = []): TextOptions {
  return {
    entities,
    link_preview_options: { is_disabled: true },
    ...(keyboard.length > 0 && { reply_markup: { inline_keyboard: keyboard } }),
  };
}
