import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, bodyOf, byId, type Schemas } from '../api/client';
import { type Key, queryClient } from '../api/queries';

export interface Transcript {
  conversation: Schemas['ConversationDetailDto'];
  /** Oldest first. */
  messages: Schemas['MessageDto'][];
}

/** The latest messages, and earlier ones as far back as `soughtId`. */
export function useTranscript(id: string, soughtId?: string): UseInfiniteQueryResult<Transcript> {
  const query = usePagesOf(id);
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const isShort = soughtId !== undefined && !data?.messages.some((message) => message.id === soughtId);
  useEffect(() => {
    if (isShort && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [data, isShort, hasNextPage, isFetching, isError, fetchNextPage]);
  return query;
}

/** So that the screen opens whole, with no gap in which typing would be lost. No live event can cancel it. */
export async function preloadTranscript(id: string): Promise<void> {
  const pages = [await readPage(id, undefined)];
  queryClient.setQueryData(keyOf(id), { pages, pageParams: [undefined] });
}

function usePagesOf(id: string): UseInfiniteQueryResult<Transcript> {
  return useInfiniteQuery({
    queryKey: keyOf(id),
    queryFn: ({ pageParam }) => readPage(id, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({
      conversation: pages[0]!.conversation,
      messages: pages.flatMap(({ items }) => items).toReversed(),
    }),
  });
}

function keyOf(id: string): Key {
  return ['transcript', id];
}

/** The runs are read before the messages, so a run that is seen to have ended has its answer in the list. */
async function readPage(
  id: string,
  cursor: string | undefined,
): Promise<Schemas['MessagePageDto'] & Pick<Transcript, 'conversation'>> {
  const conversation = await bodyOf(api.GET('/api/conversations/{id}', byId(id)));
  const params = { path: { id }, query: { cursor } };
  return { conversation, ...(await bodyOf(api.GET('/api/conversations/{id}/messages', { params }))) };
}
