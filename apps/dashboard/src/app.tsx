import { Center, Loader } from '@mantine/core';
import { type ReactNode, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { isSignedOut } from './api/client';
import { useIsLocked } from './api/locked';
import { LockWatch } from './lock/lock-watch';
import { useProfile } from './settings/use-profile';
import { Routes } from './shell/routes';
import { Shell } from './shell/shell';
import { SignedOutScreen, SignInScreen } from './sign-in/sign-in-screen';
import { ErrorBoundary } from './ui/error-boundary';
import { onDemand } from './ui/on-demand';
import { Problem } from './ui/problem';

const LockScreen = onDemand(() => import('./lock/lock-screen'), 'LockScreen');

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/sign-in/:secret">{({ secret }) => <SignInScreen secret={secret} />}</Route>
      <Route component={UnlessLocked} />
    </Switch>
  );
}

function UnlessLocked(): ReactNode {
  if (!useIsLocked()) return <OwnerOnly />;
  return (
    <ErrorBoundary fallback={(error) => <Problem error={error} onRetry={() => location.reload()} />}>
      <Suspense>
        <LockScreen />
      </Suspense>
    </ErrorBoundary>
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
      <LockWatch />
      <Routes />
    </Shell>
  );
}
