import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { isSignedOut } from './api/client';
import { useProfile } from './settings/use-profile';
import { Routes } from './shell/routes';
import { Shell } from './shell/shell';
import { SignedOutScreen, SignInScreen } from './sign-in/sign-in-screen';
import { Problem } from './ui/problem';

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
      <Routes />
    </Shell>
  );
}
