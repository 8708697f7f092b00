import { Anchor, Button, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { deliveryInWords } from '../ui/delivery';
import { Row, Rows } from '../ui/rows';

type Channel = Schemas['ChannelDto'];

export function ChannelList({ channels }: { channels: Channel[] }): ReactNode {
  if (channels.length === 0) {
    return (
      <Text size="sm">
        None is set up. Add a webhook below, or{' '}
        <Anchor component={Link} href="/settings/telegram" inherit underline="always">
          connect Telegram
        </Anchor>
        .
      </Text>
    );
  }
  return (
    <Rows>
      {channels.map((channel) => (
        <ChannelRow key={channel.kind} channel={channel} />
      ))}
    </Rows>
  );
}

function ChannelRow({ channel: { kind, label, where, plugin, isOn } }: { channel: Channel }): ReactNode {
  const test = useAction(() => api.POST('/api/notifications/test', { body: { channel: kind } }));
  const toggle = useAction(() =>
    api.PATCH('/api/notifications/channels/{kind}', { params: { path: { kind } }, body: { isOn: !isOn } }),
  );
  const controls = (
    <>
      <Button
        variant="default"
        size="xs"
        mr="xs"
        aria-label={`Test ${label}`}
        loading={test.isPending}
        onClick={() => test.mutate()}
      >
        Test
      </Button>
      <Switch aria-label={`Use ${label}`} checked={isOn} onChange={() => toggle.mutate()} />
    </>
  );
  return (
    <Row facts={[where, plugin && `From the plugin ${plugin}`]} end={controls}>
      <Text size="sm" fw={550} dir="auto">
        {label}
      </Text>
      {test.data && <TestResult id={test.data.id} />}
    </Row>
  );
}

function TestResult({ id }: { id: string }): ReactNode {
  const { data: message } = useRead(['notifications', 'one', id], () =>
    api.GET('/api/notifications/{id}', byId(id)),
  );
  return (
    <Text size="sm" role="status">
      {message && `${deliveryInWords(message.state)}. ${message.note ?? ''}`}
    </Text>
  );
}
