import { Box, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { Row, Rows } from '../../ui/rows';
import { Section } from '../../ui/screen';
import { useHome } from '../use-home';

type Glance = Schemas['GlanceDto'];

const WHY_ABSENT: Partial<Record<Glance['state'], string>> = {
  widget: 'Its widget is on Home instead',
  silent: 'Nothing to say right now',
  spare: 'Three others come first',
};

export function GlanceSwitches(): ReactNode {
  const { data, dataUpdatedAt } = useHome();
  const glances = data?.glances ?? [];
  if (glances.length === 0) return null;
  return (
    <Box mt="sm">
      <Section title="Beside the date" description="The first three that are on, and have something to say.">
        <Rows>
          {glances.map((glance) => (
            <GlanceRow key={glance.id} glance={glance} readAt={dataUpdatedAt} />
          ))}
        </Rows>
      </Section>
    </Box>
  );
}

function GlanceRow({ glance, readAt }: { glance: Glance; readAt: number }): ReactNode {
  const { id, plugin, title, text, state } = glance;
  const hide = useAction((isHidden: boolean) => api.PATCH('/api/home/glances', { body: { id, isHidden } }));
  // Home is read again after the change, and until then still has the old state.
  const isAhead = hide.isPending || (hide.isSuccess && readAt < hide.submittedAt);
  const isHidden = isAhead ? hide.variables : state === 'hidden';
  const toggle = <Switch aria-label={title} checked={!isHidden} onChange={() => hide.mutate(!isHidden)} />;
  return (
    <Row facts={[plugin, WHY_ABSENT[state] ?? text]} end={toggle}>
      <Text size="sm" fw={550} dir="auto">
        {title}
      </Text>
    </Row>
  );
}
