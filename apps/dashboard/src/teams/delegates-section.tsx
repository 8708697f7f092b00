import { Anchor, Checkbox, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { Problem } from '../ui/problem';
import { Section } from '../ui/screen';

const PATH = '/api/agents/{id}/delegates';

/** Each tick is saved at once, since the list is a file of its own. */
export function DelegatesSection({ agentId }: { agentId: string }): ReactNode {
  const { data } = useRead(['agents', agentId, 'delegates'], () => api.GET(PATH, byId(agentId)));
  const allow = useAction((agents: string[]) => api.PUT(PATH, { ...byId(agentId), body: { agents } }));
  const reset = useAction(() => api.DELETE(PATH, byId(agentId)));
  if (!data || data.colleagues.length === 0) return null;

  const { colleagues, isGranted, listed, problem } = data;
  const saved = colleagues.filter(({ isAllowed }) => isAllowed).map(({ id }) => id);
  const allowed = allow.isPending ? allow.variables : saved;
  const toggle = (id: string): void =>
    allow.mutate(allowed.includes(id) ? allowed.filter((other) => other !== id) : [...allowed, id]);
  const description = isGranted
    ? 'It may hand a task to these agents, who use their own tools. A tick is saved at once.'
    : 'It cannot delegate until agent.delegate is among its tools.';
  return (
    <Section title="Delegates" description={description}>
      <Problem error={problem ? { message: problem } : null} />
      {colleagues.map(({ id, name, description: about, obstacle }) => (
        <Checkbox
          key={id}
          label={name}
          description={obstacle ?? about}
          checked={allowed.includes(id)}
          onChange={() => toggle(id)}
        />
      ))}
      <Text size="xs" c="dimmed">
        Without a list, an agent with the role overview or maker may ask anyone, and others nobody.{' '}
        {listed && (
          <Anchor component="button" inherit underline="always" onClick={() => reset.mutate()}>
            Remove the list
          </Anchor>
        )}
      </Text>
    </Section>
  );
}
