import { modals } from '@mantine/modals';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useEffect } from 'react';
import { api } from '../api/client';
import { dropAllDrafts } from '../api/drafts';
import { onLockChange, setLocked } from '../api/locked';
import { queryClient } from '../api/queries';
import { otherTabs, useLockStatus } from './use-lock';

const SIGNS_OF_LIFE = ['pointerdown', 'pointermove', 'keydown', 'wheel'];
/** Well under the shortest idle time, which is a minute. */
const REPORT_EVERY_MS = 15_000;

otherTabs.addEventListener('message', ({ data }) => setLocked(data === true));
onLockChange(forgetEverything);

/** Follows the lock while the dashboard is open, and tells the server when the owner is here. */
export function LockWatch(): ReactNode {
  const { data: status, dataUpdatedAt, errorUpdatedAt } = useLockStatus();
  const locksAt = status?.locksInMs ? dataUpdatedAt + status.locksInMs : Infinity;
  // Past its time, a page that cannot reach the server to ask hides what it shows.
  const isLocked = status?.isLocked === true || errorUpdatedAt >= locksAt;
  const locksWhenIdle = Boolean(status?.idleMinutes);

  useEffect(() => {
    if (isLocked) setLocked(true);
  }, [isLocked]);
  useEffect(() => (locksWhenIdle ? reportActivity() : undefined), [locksWhenIdle]);
  return null;
}

/** Returns the undo. */
function reportActivity(): () => void {
  const listening = new AbortController();
  let reportedAt = 0;
  const report = (): void => {
    if (Date.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = Date.now();
    api.POST('/api/lock/activity').catch(() => undefined);
  };
  const options = { capture: true, passive: true, signal: listening.signal };
  for (const type of SIGNS_OF_LIFE) addEventListener(type, report, options);
  return () => listening.abort();
}

/** On unlocking too, so that the dashboard does not open on the news that it is locked. */
function forgetEverything(): void {
  queryClient.clear();
  dropAllDrafts();
  modals.closeAll();
  notifications.clean();
}
