import { Card, Center, Code, Loader, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { Redirect } from 'wouter';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { useProfile } from '../settings/use-profile';
import { Logo } from '../shell/logo';
import { Problem } from '../ui/problem';

export function SignInScreen({ secret }: { secret: string }): ReactNode {
  const { mutate, error, isSuccess } = useSubmit((body: { secret: string }) =>
    api.POST('/api/auth/sign-in', { body }),
  );
  const profile = useProfile();
  useEffect(() => mutate({ secret }), [mutate, secret]);

  // Opening a used link again is no fault in the browser that used it.
  if (isSuccess || (error && profile.isSuccess)) return <Redirect to="/" replace />;
  if (error) return <SignedOutScreen error={error} />;
  return (
    <Center h="100dvh">
      <Loader aria-label="Signing in" />
    </Center>
  );
}

export function SignedOutScreen({ error }: { error?: Error }): ReactNode {
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--surface-sunken)">
      <Card w={420} p="xl" shadow="xs">
        <Stack>
          <Logo size={44} />
          <Title order={1}>Sign in to Steward</Title>
          <Problem error={error} />
          <Text size="sm" c="dimmed">
            There is no password. Open the link that Steward printed when it started, or make a new one on the
            machine where it runs:
          </Text>
          <Code block fz="sm" p="sm">
            steward sign-in
          </Code>
          <Text size="sm" c="dimmed">
            A link works once, within an hour. A browser that is signed in can also make one, under Settings.
          </Text>
        </Stack>
      </Card>
    </Center>
  );
}
