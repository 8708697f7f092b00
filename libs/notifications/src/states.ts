export const NOTIFICATION_STATES = [
  'queued',
  'held',
  'sending',
  'sent',
  /** There was no channel to carry it. */
  'inbox-only',
  'failed',
  'unknown',
  'expired',
  'withdrawn',
] as const;
export type NotificationState = (typeof NOTIFICATION_STATES)[number];

/** Not yet past the gates. */
export const WAITING: NotificationState[] = ['queued', 'held'];

export const DELIVERY_STATES = [
  'waiting',
  'started',
  'sent',
  'failed',
  'unknown',
  'expired',
  'withdrawn',
] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export const EXPIRED_NOTE = 'It could not be sent in time.';

interface Standing<State> {
  state: State;
  note: string | null;
}

const BEST_FIRST: DeliveryState[] = [
  'sent',
  'started',
  'waiting',
  'unknown',
  'failed',
  'expired',
  'withdrawn',
];

/** A message has fared as well as the best of its deliveries. */
export function overallState(deliveries: Standing<DeliveryState>[]): Standing<NotificationState> {
  const [best] = deliveries.toSorted((a, b) => BEST_FIRST.indexOf(a.state) - BEST_FIRST.indexOf(b.state));
  if (!best) return { state: 'inbox-only', note: 'No channel was set up and switched on to carry it.' };
  const { state, note } = best;
  return { state: state === 'waiting' || state === 'started' ? 'sending' : state, note };
}
