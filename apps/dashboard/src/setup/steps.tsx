import { Box, Card, Container, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { AddAccount } from '../accounts/add-account';
import { ProfileForm } from '../settings/profile-form';
import { useProfile } from '../settings/use-profile';
import { Logo } from '../shell/logo';

export function Steps({ onDone }: { onDone: () => void }): ReactNode {
  const [hasAccount, setHasAccount] = useState(false);
  const { data: profile } = useProfile();
  if (!hasAccount || !profile) {
    return (
      <Step
        number={1}
        title="Connect a model"
        hint="Use a provider's API key, or a server on your own machine."
      >
        <AddAccount onDone={() => setHasAccount(true)} />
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
        onSaved={onDone}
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
