import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

const MAX_SHOWN = 99;

export type Message = Schemas['NotificationDto'];

export function useInboxCounts(): UseQueryResult<Schemas['InboxCountsDto']> {
  return useRead(['notifications', 'counts'], () => api.GET('/api/notifications/counts'));
}

export function useChannels(): UseQueryResult<Schemas['ChannelsDto']> {
  return useRead(['notifications', 'channels'], () => api.GET('/api/notifications/channels'));
}

/** For a badge: those that are unread or need the owner. Undefined when there is none. */
export function useUnreadCount(): string | undefined {
  const total = useInboxCounts().data?.total;
  if (!total) return undefined;
  return total > MAX_SHOWN ? `${MAX_SHOWN}+` : String(total);
}
