import type { UntrustedSource } from '#libs/plugin-sdk';

const MAX_MESSAGES = 150;
const MAX_LENGTH = 200_000;

/** Steward did not see where the text came from. An earlier answer in it may quote a page. */
export const HISTORY_SOURCE: UntrustedSource = { kind: 'chat', tool: "the client's history" };

export interface EarlierMessage {
  role: 'user' | 'assistant' | 'notice';
  text: string;
}

/** As much as a context holds: the client's instructions first, and then the latest messages. */
export function fittingPart(history: EarlierMessage[]): EarlierMessage[] {
  const notices = history.filter(({ role }) => role === 'notice');
  const spoken = history.filter(({ role }) => role !== 'notice');
  const kept = new Set<EarlierMessage>();
  let length = 0;
  for (const message of [...notices, ...spoken.toReversed()]) {
    length += message.text.length;
    if (length > MAX_LENGTH || kept.size === MAX_MESSAGES) break;
    kept.add(message);
  }
  return history.filter((message) => kept.has(message));
}
