import { Badge, Button, Group } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { Problem } from '../ui/problem';
import { Row, Rows } from '../ui/rows';
import { BotForm } from './bot-form';

export function BotRow({
  bot: { username, apiRoot, problem },
}: {
  bot: Schemas['TelegramBotDto'];
}): ReactNode {
  const disconnect = useAction(() => api.DELETE('/api/telegram/bot'));
  const askToDisconnect = (): void =>
    askFirst({
      title: `Disconnect @${username}?`,
      consequence: 'Steward forgets the token and the pairing. Your conversations stay.',
      verb: 'Disconnect',
      onConfirm: () => disconnect.mutate(),
    });
  const openForm = (): void =>
    void modals.open({ title: 'Replace the token', children: <BotForm apiRoot={apiRoot} /> });
  const health = <Badge color={problem ? 'red' : 'pine'}>{problem ? 'Unhealthy' : 'Connected'}</Badge>;
  return (
    <>
      <Rows>
        <Row facts={[apiRoot]} end={health}>
          @{username}
        </Row>
      </Rows>
      <Problem error={problem ? { message: problem } : null} />
      <Group gap="xs">
        <Button variant="default" onClick={openForm}>
          Replace token
        </Button>
        <Button variant="default" onClick={askToDisconnect}>
          Disconnect
        </Button>
      </Group>
    </>
  );
}
