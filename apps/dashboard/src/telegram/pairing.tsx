import { Button, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { timeOf } from '../ui/dates';
import { Row, Rows } from '../ui/rows';

type Props = Pick<Schemas['TelegramDto'], 'owner' | 'codeExpiresAt'> & { username: string };

export function Pairing({ owner, ...rest }: Props): ReactNode {
  return owner ? <PairedAccount owner={owner} /> : <Invitation {...rest} />;
}

function Invitation({ codeExpiresAt, username }: Omit<Props, 'owner'>): ReactNode {
  const begin = useAction(() => api.POST('/api/telegram/pairing'));
  const pairing = begin.data;
  // The code may since have been used up by wrong tries, or replaced from elsewhere.
  if (!pairing || pairing.expiresAt !== codeExpiresAt) {
    return (
      <Group>
        <Button loading={begin.isPending} onClick={() => begin.mutate()}>
          Pair my account
        </Button>
      </Group>
    );
  }
  return (
    <Card>
      <Stack gap="xs" align="start">
        <Text size="sm">
          Send this code to @{username}. It works once, until {timeOf(new Date(pairing.expiresAt))}.
        </Text>
        <Text component="output" aria-label="Pairing code" ff="monospace" fz={28} fw={600} lts={3}>
          {pairing.code}
        </Text>
        <Group gap="xs">
          <Button component="a" href={pairing.link} target="_blank" rel="noreferrer">
            Open in Telegram
          </Button>
          <Button variant="default" onClick={() => begin.mutate()}>
            New code
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}

function PairedAccount({ owner: { id, name } }: { owner: Schemas['TelegramOwnerDto'] }): ReactNode {
  const unpair = useAction(() => api.DELETE('/api/telegram/pairing'));
  const askToUnpair = (): void =>
    askFirst({
      title: `Unpair ${name}?`,
      consequence: 'The bot stops writing to this account, and ignores its messages and buttons.',
      verb: 'Unpair',
      onConfirm: () => unpair.mutate(),
    });
  const button = (
    <Button variant="default" size="xs" onClick={askToUnpair}>
      Unpair
    </Button>
  );
  return (
    <Rows>
      <Row facts={['Paired', `user id ${id}`]} end={button}>
        {name}
      </Row>
    </Rows>
  );
}
