import { type Batch, headlineOf } from '../findings/errand-of.js';
import type { FindingEntity } from '../findings/finding.entity.js';
import { lineOf } from '../findings/result.js';
import type { Watcher } from '../watcher.js';
import { type Offer, offersOf, offersOfGroup } from './offers.js';

export interface AlertMember {
  id: string;
  subject: string | null;
  line: string;
  /** The approval that one of its actions raised. */
  actionId: string | null;
  /** Those that are not among the row's. */
  actions: Offer[];
}

/** One row under Alerts. */
export interface Alert {
  id: string;
  watcherId: string;
  title: string;
  line: string | null;
  since: Date;
  /** The primary one first. */
  actions: Offer[];
  findings: AlertMember[];
}

/** Of findings that come newest first. One watcher's of a kind make one row, oldest first, and one of no kind its own. */
export function groupsOf(findings: FindingEntity[]): Batch[] {
  return Array.from(Map.groupBy(findings, rowIdOf).values(), (group) => group.toReversed() as Batch);
}

export function alertOf(group: Batch, watcher: Pick<Watcher, 'owner' | 'routeTo'>): Alert {
  const [first] = group;
  const { shared, own } =
    group.length === 1 ? { shared: offersOf(first, watcher), own: [] } : offersOfGroup(group, watcher);
  return {
    id: rowIdOf(first),
    watcherId: first.watcherId,
    ...headlineOf(group),
    since: new Date(Math.min(...group.map(({ raisedAt }) => raisedAt.getTime()))),
    actions: shared,
    findings: group.map(({ id, body, actionId }, index) => ({
      id,
      subject: body.subject?.label ?? null,
      line: lineOf(body),
      actionId,
      actions: own[index] ?? [],
    })),
  };
}

function rowIdOf({ id, watcherId, kind }: FindingEntity): string {
  return kind === null ? id : JSON.stringify([watcherId, kind]);
}
