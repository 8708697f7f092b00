import { Button, Group, SegmentedControl, Select, Text, ThemeIcon } from '@mantine/core';
import { modals } from '@mantine/modals';
import { Blocks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { CheckButton } from './check-button';
import { DelegationForm } from './delegation-form';
import { type Item, KINDS, partiesOf, PhaseBadge } from './item';

const KIND_CHOICES = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));

const NOTHING = (
  <Empty icon={Blocks} title="Nothing here">
    Queue a task for an agent, or tell one: “Make me a tool that converts miles to kilometres.”
  </Empty>
);

export function ExtensionsScreen(): ReactNode {
  const [show, setShow] = useState('All');
  const [kind, setKind] = useState<Item['kind']>();
  const phase = show === 'Open' ? 'open' : undefined;
  const query = usePages(['extensions', 'list', kind, phase], (cursor) =>
    api.GET('/api/extensions', { params: { query: { kind, phase, cursor } } }),
  );
  const newTask = (
    <Button onClick={() => modals.open({ title: 'Queue a task', children: <DelegationForm /> })}>
      New task
    </Button>
  );
  return (
    <Screen
      title="Extensions"
      description="Tasks that agents do in the background, faults that need repair, and plugins that agents propose."
      action={newTask}
    >
      <Group gap="xs">
        <SegmentedControl data={['All', 'Open']} value={show} onChange={setShow} />
        <Select
          aria-label="Kind"
          placeholder="Any kind"
          w={130}
          data={KIND_CHOICES}
          value={kind ?? null}
          onChange={(value) => setKind((value ?? undefined) as Item['kind'] | undefined)}
        />
        <CheckButton />
      </Group>
      <Paged query={query} empty={NOTHING}>
        {(items) => (
          <Rows>
            {items.map((item) => (
              <ItemRow key={item.id} item={item} />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}

function ItemRow({ item }: { item: Item }): ReactNode {
  const { id, kind, title, updatedAt } = item;
  const nameOf = useAgentName();
  const { label, Icon } = KINDS[kind];
  const icon = (
    <ThemeIcon variant="light" color="gray" radius="xl">
      <Icon size={15} />
    </ThemeIcon>
  );
  return (
    <Row
      href={`/extensions/${id}`}
      icon={icon}
      facts={[label, partiesOf(item, nameOf), when(updatedAt)]}
      end={<PhaseBadge item={item} />}
    >
      <Text size="sm" dir="auto" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
        {title}
      </Text>
    </Row>
  );
}
