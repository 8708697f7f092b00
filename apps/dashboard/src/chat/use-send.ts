import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useId, useRef } from 'react';
import { api, bodyOf, type Schemas } from '../api/client';

type Message = Omit<Schemas['SendMessageDto'], 'conversationId'>;

/** Sends one message at a time, so that those typed on the heels of a chat's first join that chat, in order. */
export function useSend(
  conversationId: string | undefined,
): UseMutationResult<Schemas['AcceptedDto'], Error, Message> {
  const target = useRef(conversationId);
  return useMutation({
    scope: { id: useId() },
    async mutationFn(message) {
      const body = { ...message, conversationId: target.current };
      const accepted = await bodyOf(api.POST('/api/messages', { body }));
      target.current = accepted.conversationId;
      return accepted;
    },
  });
}
