import { History, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Screen, ScreenTabs } from '../ui/screen';
import { ApprovalCard } from './approval-card';
import { Permissions } from './permissions';
import { type Approval, useApprovals } from './use-approvals';

const TABS = [
  { id: 'waiting', label: 'Waiting', content: <Waiting /> },
  { id: 'history', label: 'History', content: <Everything /> },
  { id: 'permissions', label: 'Permissions', content: <Permissions /> },
];

export function ApprovalsScreen({ tab }: { tab?: string }): ReactNode {
  return (
    <Screen title="Approvals" description="Anything that changes the world waits here for your yes.">
      <ScreenTabs base="/approvals" current={tab} tabs={TABS} />
    </Screen>
  );
}

/** Oldest first, so that a new request never slides under a pointer that is on its way to Approve. */
function Waiting(): ReactNode {
  const pending = useApprovals('pending');
  const unknown = useApprovals('unknown');
  const allClear = unknown.data?.length === 0 && (
    <Empty icon={ShieldCheck} title="Nothing is waiting for you">
      When an agent wants to run a command or change something, it asks here and in the chat.
    </Empty>
  );
  return (
    <>
      <Paged query={pending} empty={allClear}>
        {(approvals) => cardsOf(approvals.toReversed())}
      </Paged>
      <Paged query={unknown} empty={null}>
        {cardsOf}
      </Paged>
    </>
  );
}

function Everything(): ReactNode {
  const empty = (
    <Empty icon={History} title="No requests yet">
      Every request is kept here with what became of it.
    </Empty>
  );
  return (
    <Paged query={useApprovals()} empty={empty}>
      {cardsOf}
    </Paged>
  );
}

function cardsOf(approvals: Approval[]): ReactNode {
  return approvals.map((approval) => <ApprovalCard key={approval.id} approval={approval} />);
}
