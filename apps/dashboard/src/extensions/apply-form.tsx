import { Button, Checkbox, Group, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { useAgents } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';
import { askToCancel } from './cancel-form';
import type { Item } from './item';

interface Props {
  item: Item;
  draft: Schemas['DraftDto'];
  onApplied?: () => void;
}

/** No agent is ticked beforehand, its author included. */
export function ApplyForm({ item, draft: { integrity, holders, offer }, onApplied }: Props): ReactNode {
  const { data: agents = [] } = useAgents();
  const [grantTo, setGrantTo] = useState<string[]>([]);
  const apply = useSubmit(
    () =>
      api.POST('/api/extensions/{id}/apply', {
        ...byId(item.id),
        body: { integrity: integrity ?? '', grantTo },
      }),
    ({ plugin, grants }) => {
      notifications.show({ message: `${plugin.name} ${plugin.version} is installed.` });
      for (const { agentId, problem } of grants.filter((grant) => grant.problem)) {
        notifications.show({
          color: 'red',
          autoClose: false,
          message: `${agentId} did not get it. ${problem}`,
        });
      }
      onApplied?.();
    },
  );
  const noteOn = (id: string): string | undefined => {
    const entries = holders.find(({ agentId }) => agentId === id)?.entries.join(', ');
    return entries && `Its grant already has ${entries}. Tick it, or take that out of its grant first.`;
  };
  const isGrantable = offer && offer.summary.tools.length + offer.summary.skills.length > 0;
  return (
    <Stack>
      {isGrantable && (
        <Checkbox.Group
          label="Grant it to"
          description="No other agent gets its tools."
          value={grantTo}
          onChange={setGrantTo}
        >
          <Stack gap="xs" mt="xs">
            {agents.map(({ id, name }) => (
              <Checkbox key={id} value={id} label={name} description={noteOn(id)} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      <Problem error={apply.error} />
      <Group gap="xs">
        <Button
          loading={apply.isPending}
          disabled={holders.some(({ agentId }) => !grantTo.includes(agentId))}
          onClick={() => apply.mutate()}
        >
          Apply
        </Button>
        <Button variant="default" disabled={apply.isPending} onClick={() => askToCancel(item)}>
          Reject
        </Button>
      </Group>
    </Stack>
  );
}
