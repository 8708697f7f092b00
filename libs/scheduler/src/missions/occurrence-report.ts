import type { NotificationState } from '#libs/notifications';
import type { ErrandStatus } from '../errands/index.js';
import type { Occurrence } from './occurrence.entity.js';

const LATE_AFTER_MS = 60_000;

export const OCCURRENCE_STATES = [
  'running',
  'awaiting-approval',
  'ran',
  'late',
  'skipped',
  'failed',
] as const;
type OccurrenceState = (typeof OCCURRENCE_STATES)[number];

export interface OccurrenceReport extends Pick<Occurrence, 'id' | 'missionId' | 'dueAt' | 'isManual'> {
  state: OccurrenceState;
  startedAt: Date | null;
  /** Why it was skipped, failed or kept silent. */
  note: string | null;
  /** Apart from `state`, since a run can succeed while its report does not arrive. */
  delivery: NotificationState | 'silent' | null;
  notificationId: string | null;
  conversationId: string | null;
  runId: string | null;
}

export function reportOf(
  occurrence: Occurrence,
  errand: ErrandStatus | undefined,
  delivery: NotificationState | undefined,
): OccurrenceReport {
  const { id, missionId, dueAt, isManual, whySkipped } = occurrence;
  return {
    id,
    missionId,
    dueAt,
    isManual,
    state: stateOf(occurrence, errand),
    startedAt: errand?.createdAt ?? null,
    note: whySkipped ?? errand?.note ?? null,
    delivery: errand?.state === 'silent' ? 'silent' : (delivery ?? null),
    notificationId: errand?.notificationId ?? null,
    conversationId: errand?.conversationId ?? null,
    runId: errand?.runId ?? null,
  };
}

function stateOf({ dueAt, whySkipped }: Occurrence, errand: ErrandStatus | undefined): OccurrenceState {
  if (whySkipped !== null) return 'skipped';
  if (errand?.isAwaitingApproval) return 'awaiting-approval';
  if (!errand || errand.state === 'under-way') return 'running';
  if (errand.state === 'failed') return 'failed';
  return errand.createdAt.getTime() - dueAt.getTime() > LATE_AFTER_MS ? 'late' : 'ran';
}
