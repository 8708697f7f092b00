import { replaceEqualDeep, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { api, bodyOf, byId, type Schemas } from '../api/client';
import { type Key, queryClient } from '../api/queries';

const EARLIER_PAGE_SIZE = 200;

type Message = Schemas['MessageDto'];
type Page = Schemas['MessagePageDto'];

export interface Latest {
  conversation: Schemas['ConversationDetailDto'];
  page: Page;
}

interface Gathered {
  /** Oldest first, with no gap. */
  messages: Message[];
  /** The cursor of what comes before them. */
  next: string | null;
  /** The last reading of the latest page that is part of them. */
  page?: Page;
}

export interface Transcript {
  latest: UseQueryResult<Latest>;
  earlier: UseQueryResult<Page>;
  messages: Message[];
  hasEarlier: boolean;
  /** True while earlier messages are being read in search of `soughtId`. */
  isSeeking: boolean;
  /** Earlier messages are read for as long as this is set. */
  setWantsEarlier: (wants: boolean) => void;
}

/** A live event reads only the latest page again, however many earlier ones have been gathered. */
export function useTranscript(id: string, soughtId?: string): Transcript {
  const latest = useQuery({ queryKey: keyOf(id), queryFn: () => readLatest(id) });
  const [kept, keep] = useState<Gathered>({ messages: [], next: null });
  const [wantsEarlier, setWantsEarlier] = useState(false);

  const isSeeking =
    soughtId !== undefined && kept.next !== null && !kept.messages.some((m) => m.id === soughtId);
  const earlier = useQuery({
    queryKey: ['transcript', 'before', kept.next] satisfies Key,
    queryFn: () => readPage(id, { cursor: kept.next ?? undefined, limit: EARLIER_PAGE_SIZE }),
    enabled: kept.next !== null && (wantsEarlier || isSeeking),
    gcTime: 0,
  });

  if (latest.data && latest.data.page !== kept.page) {
    keep(withLatest(kept, latest.data.page));
  } else if (earlier.data && kept.next !== null) {
    const { items, next } = earlier.data;
    keep({ ...kept, messages: [...items.toReversed(), ...kept.messages], next });
    setWantsEarlier(false);
  }
  const hasEarlier = kept.next !== null;
  return { latest, earlier, messages: kept.messages, hasEarlier, isSeeking, setWantsEarlier };
}

/** A message that has not changed stays the same object, and so is not drawn again. */
function withLatest(kept: Gathered, page: Page): Gathered {
  const fresh = page.items.toReversed();
  const start = kept.messages.findLastIndex(({ id }) => id === fresh[0]?.id);
  if (start < 0) return { messages: fresh, next: page.next, page };
  const end = fresh.map((message, index) => replaceEqualDeep(kept.messages[start + index], message));
  return { messages: [...kept.messages.slice(0, start), ...end], next: kept.next, page };
}

/** So that the screen opens whole, with no gap in which typing would be lost. No live event can cancel it. */
export async function preloadTranscript(id: string): Promise<void> {
  queryClient.setQueryData(keyOf(id), await readLatest(id));
}

function keyOf(id: string): Key {
  return ['transcript', id];
}

/** The runs are read before the messages, so a run that is seen to have ended has its answer in the list. */
async function readLatest(id: string): Promise<Latest> {
  const conversation = await bodyOf(api.GET('/api/conversations/{id}', byId(id)));
  return { conversation, page: await readPage(id, {}) };
}

function readPage(id: string, query: { cursor?: string; limit?: number }): Promise<Page> {
  return bodyOf(api.GET('/api/conversations/{id}/messages', { params: { path: { id }, query } }));
}
