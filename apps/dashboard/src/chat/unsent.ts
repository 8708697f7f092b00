import { useState } from 'react';

type Change = (typed: string) => string;

const keyOf = (conversationId = 'new'): string => `unsent:${conversationId}`;

/** What is typed and not yet sent. It outlasts a reload, and a visit to another screen. */
export function useUnsent(conversationId: string | undefined): [string, (change: Change) => void] {
  const stored = (): string => sessionStorage.getItem(keyOf(conversationId)) ?? '';
  const [text, setText] = useState(stored);
  const update = (change: Change): void => {
    sessionStorage.setItem(keyOf(conversationId), change(stored()));
    setText(stored());
  };
  return [text, update];
}

/** Puts text in the new chat's box, after anything that the owner has left there. */
export function beginMessage(text: string): void {
  const typed = sessionStorage.getItem(keyOf()) ?? '';
  if (!typed.includes(text)) sessionStorage.setItem(keyOf(), typed ? `${typed}\n\n${text}` : text);
}

/** Hands what was typed in the new chat's box on to the conversation that it has become. */
export function carryUnsentTo(conversationId: string): void {
  sessionStorage.setItem(keyOf(conversationId), sessionStorage.getItem(keyOf()) ?? '');
  sessionStorage.removeItem(keyOf());
}
