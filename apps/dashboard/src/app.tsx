import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { ActivityScreen } from './activity/activity-screen';
import { TraceScreen } from './activity/trace-screen';
import { AgentScreen, NewAgentScreen } from './agents/agent-screen';
import { AgentsScreen } from './agents/agents-screen';
import { isSignedOut } from './api/client';
import { ApprovalsScreen } from './approvals/approvals-screen';
import { ConversationScreen } from './chat/conversation-screen';
import { NewChatScreen } from './chat/new-chat-screen';
import { FilesScreen } from './files/files-screen';
import { GoalScreen } from './goals/goal-screen';
import { GoalsScreen } from './goals/goals-screen';
import { MemoryScreen } from './memory/memory-screen';
import { MissionScreen } from './missions/mission-screen';
import { MissionsScreen } from './missions/missions-screen';
import { NotificationsScreen } from './notifications/notifications-screen';
import { RemindersScreen } from './reminders/reminders-screen';
import { SettingsScreen } from './settings/settings-screen';
import { useProfile } from './settings/use-profile';
import { FirstRun } from './setup/first-run';
import { Shell } from './shell/shell';
import { SignedOutScreen, SignInScreen } from './sign-in/sign-in-screen';
import { Problem } from './ui/problem';
import { AlertsScreen } from './watchers/alerts-screen';
import { WatchersScreen } from './watchers/watchers-screen';

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/sign-in/:secret">{({ secret }) => <SignInScreen secret={secret} />}</Route>
      <Route component={OwnerOnly} />
    </Switch>
  );
}

function OwnerOnly(): ReactNode {
  const { data: profile, error, refetch } = useProfile();
  if (isSignedOut(error)) return <SignedOutScreen />;
  if (!profile) {
    return (
      <Center h="100dvh" p="md">
        {error ? <Problem error={error} onRetry={refetch} /> : <Loader aria-label="Loading" />}
      </Center>
    );
  }
  return (
    <Shell>
      <Switch>
        <Route path="/">
          <FirstRun>
            <NewChatScreen />
          </FirstRun>
        </Route>
        <Route path="/new/:agentId">{({ agentId }) => <NewChatScreen agentId={agentId} />}</Route>
        <Route path="/chat/:id/:messageId?">
          {({ id, messageId }) => <ConversationScreen key={id} id={id} soughtId={messageId} />}
        </Route>
        <Route path="/approvals/:tab?">{({ tab }) => <ApprovalsScreen tab={tab} />}</Route>
        <Route path="/notifications" component={NotificationsScreen} />
        <Route path="/alerts/:tab?">{({ tab }) => <AlertsScreen tab={tab} />}</Route>
        <Route path="/missions" component={MissionsScreen} />
        <Route path="/missions/:id">
          {({ id }) => <MissionScreen key={id} id={decodeURIComponent(id)} />}
        </Route>
        <Route path="/reminders/:tab?">{({ tab }) => <RemindersScreen tab={tab} />}</Route>
        <Route path="/goals" component={GoalsScreen} />
        <Route path="/goals/:id">{({ id }) => <GoalScreen key={id} id={id} />}</Route>
        <Route path="/watchers" component={WatchersScreen} />
        <Route path="/agents" component={AgentsScreen} />
        <Route path="/new-agent" component={NewAgentScreen} />
        <Route path="/agents/:id">{({ id }) => <AgentScreen key={id} id={id} />}</Route>
        <Route path="/activity" component={ActivityScreen} />
        <Route path="/activity/:id">{({ id }) => <TraceScreen id={id} />}</Route>
        <Route path="/memory" component={MemoryScreen} />
        <Route path="/files" component={FilesScreen} />
        <Route path="/settings/:tab?/:item?">{({ tab }) => <SettingsScreen tab={tab} />}</Route>
        <Redirect to="/" replace />
      </Switch>
    </Shell>
  );
}
