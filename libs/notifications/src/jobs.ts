import { JobKind } from '#libs/jobs';

/** Takes whatever is due through the gates. */
export const RELEASE_DUE = new JobKind<Record<string, never>>('notifications.release');

/** Sends what waits for one channel, a message at a time. */
export const DRAIN_CHANNEL = new JobKind<{ channel: string }>('notifications.drain');
