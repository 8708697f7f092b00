import type { ReactNode } from 'react';
import { onDemand } from '../ui/on-demand';
import { Screen, ScreenTabs } from '../ui/screen';
import { FactsTab } from './facts-tab';
import { HistoryList } from './history-list';
import { TargetList } from './target-list';
import { useOverview } from './targets';

const CompanionTab = onDemand(() => import('./companion-tab'), 'CompanionTab');

export function ReflectionScreen({ tab }: { tab?: string }): ReactNode {
  const waiting = useOverview().data?.waiting;
  const runs = (
    <>
      <TargetList />
      <HistoryList />
    </>
  );
  const tabs = [
    { id: 'facts', label: waiting ? `To review (${waiting})` : 'To review', content: <FactsTab /> },
    { id: 'runs', label: 'Runs', content: runs },
    { id: 'companion', label: 'Companion', content: <CompanionTab /> },
  ];
  return (
    <Screen
      title="Reflection"
      description="A model reads your recent chats and proposes facts. No agent or plugin sees one until you keep it."
    >
      <ScreenTabs base="/reflection" current={tab} tabs={tabs} />
    </Screen>
  );
}
