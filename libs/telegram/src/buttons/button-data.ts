import type { InlineKeyboardButton } from 'grammy/types';
import type { Offer } from '#libs/notifications';

export type Keyboard = InlineKeyboardButton[][];

export const HASH_LENGTH = 12;

const VERBS = { a: 'approve', c: 'allow-in-conversation', r: 'reject', p: 'pick' } as const;

/** A pick is one printable character, counted from this one. */
const FIRST_PICK = 33;

export type Verb = (typeof VERBS)[keyof typeof VERBS];

/** It says all that the card showed, so a press decides exactly that, however late it comes. */
export interface CardButton {
  verb: Verb;
  actionId: string;
  /** The start of the hash of the arguments. */
  hash: string;
  /** For each choice, the index of its option. */
  picks: number[];
}

export interface OfferButton {
  verb: 'offer';
  notificationId: string;
  index: number;
}

const ID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const CARD = new RegExp(`^([acrp]):(${ID}):([0-9a-f]{${HASH_LENGTH}}):([!-~]*)$`);
const OFFER = new RegExp(`^o:(${ID}):(\\d)$`);

/** With ten choices this takes 62 of the 64 bytes that Telegram allows. */
export function cardButton(text: string, { verb, actionId, hash, picks }: CardButton): InlineKeyboardButton {
  const [letter] = Object.entries(VERBS).find(([, known]) => known === verb) ?? [];
  const packed = String.fromCodePoint(...picks.map((pick) => FIRST_PICK + pick));
  return { text, callback_data: `${letter}:${actionId}:${hash}:${packed}` };
}

export function offerKeyboard(notificationId: string, offers: (Offer & { isTaken?: boolean })[]): Keyboard {
  return offers.flatMap(({ label, isTaken }, index) =>
    isTaken ? [] : [[{ text: label || '…', callback_data: `o:${notificationId}:${index}` }]],
  );
}

export function readButton(data: string): CardButton | OfferButton | undefined {
  const [, notificationId, index] = OFFER.exec(data) ?? [];
  if (notificationId) return { verb: 'offer', notificationId, index: Number(index) };
  const [, letter, actionId, hash = '', packed = ''] = CARD.exec(data) ?? [];
  if (!actionId) return undefined;
  const picks = Array.from(Buffer.from(packed), (code) => code - FIRST_PICK);
  return { verb: VERBS[letter as keyof typeof VERBS], actionId, hash, picks };
}
