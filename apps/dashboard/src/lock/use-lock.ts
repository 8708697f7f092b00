import { notifications } from '@mantine/notifications';
import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { api, bodyOf, type Schemas } from '../api/client';
import { setLocked } from '../api/locked';
import type { Key } from '../api/queries';

/** A hidden tab has no event stream, so it hears from the other tabs. */
export const otherTabs = new BroadcastChannel('steward-lock');

/** Read again when an idle browser is due to lock, by when another tab may have put that off. */
export function useLockStatus(): UseQueryResult<Schemas['LockStatusDto']> {
  return useQuery({
    queryKey: ['lock'] satisfies Key,
    queryFn: () => bodyOf(api.GET('/api/lock')),
    refetchInterval: ({ state }) => (state.data?.locksInMs ? state.data.locksInMs + 250 : false),
    refetchIntervalInBackground: true,
    refetchOnWindowFocus: true,
  });
}

/** `lock` locks this browser. Until there is a PIN, it leads to where one is set. */
export function useLock(): { hasPin: boolean; lock: () => void } {
  const [, navigate] = useLocation();
  const hasPin = useLockStatus().data?.hasPin ?? false;
  const { mutate } = useMutation({
    mutationFn: () => api.POST('/api/lock'),
    onSuccess: () => announce(true),
    onError: ({ message }) => notifications.show({ color: 'red', title: 'Not locked', message }),
  });

  function askForPin(): void {
    notifications.show({ message: 'Set a PIN first, under Lock screen.' });
    navigate('/settings/access');
  }

  return { hasPin, lock: hasPin ? () => mutate() : askForPin };
}

export function announce(isLocked: boolean): void {
  setLocked(isLocked);
  otherTabs.postMessage(isLocked);
}
