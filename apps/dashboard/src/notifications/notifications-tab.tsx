import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { Loaded } from '../ui/loaded';
import { Section } from '../ui/screen';
import { ChannelList } from './channel-list';
import { TimingForm } from './timing-form';
import { useChannels } from './use-notifications';
import { WebhookForm } from './webhook-form';

export function NotificationsTab(): ReactNode {
  const channels = useChannels();
  const settings = useRead(['notifications', 'settings'], () => api.GET('/api/notifications/settings'));
  return (
    <>
      <Section
        title="Channels"
        description="A message goes to each channel that is on, and always to your inbox."
      >
        <Loaded query={channels}>{(data) => <ChannelList channels={data.channels} />}</Loaded>
      </Section>
      <Section
        title="Webhook"
        description="An ntfy topic, or any address that takes JSON. Steward keeps the address and the token as secrets."
      >
        <Box maw={420}>{channels.data && <WebhookForm webhook={channels.data.webhook} />}</Box>
      </Section>
      <Section title="When" description={settings.data && `Times are in ${settings.data.timezone}.`}>
        <Box maw={420}>
          <Loaded query={settings}>{(data) => <TimingForm settings={data} />}</Loaded>
        </Box>
      </Section>
    </>
  );
}
