import { Box, Card, Container, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { AddAccount } from '../accounts/add-account';
import { useAccounts } from '../accounts/use-accounts';
import { ProfileForm } from '../settings/profile-form';
import { useProfile } from '../settings/use-profile';
import { Logo } from '../shell/logo';
import { Loaded } from '../ui/loaded';

/** Shows the set-up in place of its children while no model is connected. */
export function FirstRun({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useAccounts()}>
      {(accounts) => <Steps isNeeded={accounts.length === 0}>{children}</Steps>}
    </Loaded>
  );
}

function Steps({ isNeeded, children }: { isNeeded: boolean; children: ReactNode }): ReactNode {
  // Decided once: the account exists before its test has passed, and before the second step.
  const [step, setStep] = useState<'account' | 'profile' | 'done'>(isNeeded ? 'account' : 'done');
  const { data: profile } = useProfile();
  if (step === 'done' || !profile) return children;
  if (step === 'account') {
    return (
      <Step
        number={1}
        title="Connect a model"
        hint="Use a provider's API key, or a server on your own machine."
      >
        <AddAccount onDone={() => setStep('profile')} />
      </Step>
    );
  }
  // A server's clock is often on UTC, wherever its owner lives.
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return (
    <Step
      number={2}
      title="Introduce yourself"
      hint="The model answered. Now tell your agents who they work for."
    >
      <ProfileForm
        profile={profile.name ? profile : { ...profile, timezone: timeZone }}
        verb="Start chatting"
        onSaved={() => setStep('done')}
      />
    </Step>
  );
}

interface StepProps {
  number: number;
  title: string;
  hint: string;
  children: ReactNode;
}

function Step({ number, title, hint, children }: StepProps): ReactNode {
  return (
    <Box flex={1} style={{ overflowY: 'auto' }}>
      <Container size={600} py={{ base: 'lg', sm: 48 }}>
        <Stack align="center" gap={6} mb="lg" ta="center">
          <Logo size={48} />
          <Title order={1} mt={6}>
            Welcome to Steward
          </Title>
          <Text c="dimmed">Agents that remember, and ask before they act.</Text>
        </Stack>
        <Card p="lg" shadow="xs">
          <Text size="xs" c="pine" fw={600}>
            Step {number} of 2
          </Text>
          <Title order={2}>{title}</Title>
          <Text size="sm" c="dimmed" mb="md">
            {hint}
          </Text>
          {children}
        </Card>
      </Container>
    </Box>
  );
}
