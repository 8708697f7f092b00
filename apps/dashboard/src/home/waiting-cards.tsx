import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ApprovalCard } from '../approvals/approval-card';
import type { Approval } from '../approvals/use-approvals';
import { AlertCard } from '../watchers/alert-card';
import type { AlertRow } from '../watchers/use-findings';

/** Of each kind, so that a backlog does not bury the rest of Home. */
const MAX_CARDS = 3;

interface Props {
  approvals: Approval[];
  alerts: AlertRow[];
}

export function WaitingCards({ approvals, alerts }: Props): ReactNode {
  const shownAlerts = alerts.slice(0, MAX_CARDS);
  // An alert's card holds the approvals that its own buttons raised.
  const inAlerts = new Set(shownAlerts.flatMap(({ findings }) => findings.map(({ actionId }) => actionId)));
  const others = approvals.filter(({ id }) => !inAlerts.has(id));
  return (
    <>
      {others.slice(0, MAX_CARDS).map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} />
      ))}
      {others.length > MAX_CARDS && <More href="/approvals">More approvals are waiting</More>}
      {shownAlerts.map((alert) => (
        <AlertCard key={alert.id} alert={alert} />
      ))}
      {alerts.length > MAX_CARDS && <More href="/alerts">More alerts are open</More>}
    </>
  );
}

function More({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Anchor component={Link} href={href} size="sm" w="fit-content">
      {children} →
    </Anchor>
  );
}
