import { Box, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { ApprovalById } from '../approvals/approval-card';
import { Disclosure } from '../ui/disclosure';
import { when } from '../ui/format';
import { OfferButton } from './offer-button';
import { type AlertRow, idsOf } from './use-findings';
import { WaysOut } from './ways-out';

export function AlertCard({ alert }: { alert: AlertRow }): ReactNode {
  const { title, line, watcherId, since, actions, findings } = alert;
  const isGroup = findings.length > 1;
  return (
    <Card component="article" aria-label={title} style={{ overflowWrap: 'anywhere' }}>
      <Stack gap="sm">
        <Group wrap="nowrap" align="flex-start" gap="xs">
          <Box flex={1} miw={0}>
            <Text fw={600} dir="auto">
              {title}
            </Text>
            <Text size="sm" dir="auto">
              {line}
            </Text>
            <Text size="xs" c="dimmed" mt={3}>
              {watcherId} · {when(since)}
            </Text>
          </Box>
          <WaysOut subject={title} ids={idsOf(alert)} />
        </Group>
        {actions.length > 0 && (
          <Group gap="xs">
            {actions.map((offer, index) => (
              <OfferButton key={index} offer={offer} isPrimary={index === 0} />
            ))}
          </Group>
        )}
        {isGroup && (
          <Disclosure label={`Show all ${findings.length}`}>
            {findings.map((member) => (
              <Member key={member.id} member={member} />
            ))}
          </Disclosure>
        )}
        {findings.map(({ id, actionId }) => actionId && <ApprovalById key={id} id={actionId} />)}
      </Stack>
    </Card>
  );
}

function Member({
  member: { id, subject, line, actions },
}: {
  member: Schemas['AlertMemberDto'];
}): ReactNode {
  return (
    <Group
      role="group"
      aria-label={subject ?? line}
      wrap="nowrap"
      align="flex-start"
      gap="xs"
      pt="xs"
      style={{ borderTop: '1px solid var(--mantine-color-default-border)' }}
    >
      <Box flex={1} miw={0} fz="sm" dir="auto">
        {subject && (
          <Text size="sm" fw={600}>
            {subject}
          </Text>
        )}
        {line}
        {actions.length > 0 && (
          <Group gap="xs" mt={6}>
            {actions.map((offer, index) => (
              <OfferButton key={index} offer={offer} />
            ))}
          </Group>
        )}
      </Box>
      <WaysOut subject={subject ?? line} ids={[id]} />
    </Group>
  );
}
