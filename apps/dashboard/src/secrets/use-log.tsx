import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';

type Use = Schemas['SecretUseDto'];

const PAGE_SIZE = 20;

const LOOKS = {
  delivered: { label: 'Delivered', color: 'pine' },
  held: { label: 'Held', color: 'blue' },
  pending: { label: 'Asked you', color: 'orange' },
  refused: { label: 'Refused', color: 'gray' },
  failed: { label: 'Failed', color: 'red' },
} satisfies Record<Use['outcome'], unknown>;

export function UseLog(): ReactNode {
  const query = usePages(['secrets', 'uses'], (cursor) =>
    api.GET('/api/secret-uses', { params: { query: { cursor, limit: PAGE_SIZE } } }),
  );
  return (
    <Section title="Use log" description="Each time that a plugin asked for a secret in the last 90 days.">
      <Paged query={query} empty={<Text size="sm">No plugin has asked for one.</Text>}>
        {(uses) => (
          <Rows>
            {uses.map((use) => (
              <UseRow key={use.id} use={use} />
            ))}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}

function UseRow({
  use: { secret, plugin, kind, target, agentId, outcome, note, at },
}: {
  use: Use;
}): ReactNode {
  const nameOf = useAgentName();
  const { label, color } = LOOKS[outcome];
  const facts = [
    when(at),
    agentId && agentId !== 'owner' && `for ${nameOf(agentId)}`,
    kind,
    placeOf(kind, target),
  ];
  return (
    <Row facts={facts} end={<Badge color={color}>{label}</Badge>}>
      {plugin} asked for <b>{secret}</b>
      {note && <Text size="xs">{note}</Text>}
    </Row>
  );
}

function placeOf(kind: string, target: unknown): string {
  const isRequest =
    kind.startsWith('http.') && typeof target === 'object' && target !== null && 'host' in target;
  return isRequest ? String(target.host) : JSON.stringify(target);
}
