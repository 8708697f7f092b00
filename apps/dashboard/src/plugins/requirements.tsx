import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Part } from './parts';
import { type Navigation, type Requirement, useSwitch, useUpdate } from './use-plugins';

interface Props {
  requirements: Requirement[];
  navigation: Navigation;
}

export function Requirements({ requirements, navigation }: Props): ReactNode {
  if (requirements.length === 0) return null;
  return (
    <Part title="Other plugins">
      {requirements.map((requirement) => (
        <Standing key={requirement.name} requirement={requirement} navigation={navigation} />
      ))}
    </Part>
  );
}

/** Where a requirement stands, and the one button that mends it. */
export function Standing({
  requirement,
  navigation,
}: {
  requirement: Requirement;
  navigation: Navigation;
}): ReactNode {
  const { name, range, isOptional, state, note } = requirement;
  const turn = useSwitch(name);
  const update = useUpdate(name, navigation.showCard);
  const fix = {
    ready: null,
    missing: { verb: 'Install', run: () => navigation.suggest(name) },
    disabled: { verb: 'Enable', run: () => turn.mutate('enable') },
    'out-of-range': { verb: 'Update', run: () => update.mutate() },
    'needs-setup': { verb: 'Set up', run: () => navigation.showPlugin(name) },
    'not-loaded': { verb: 'See', run: () => navigation.showPlugin(name) },
  }[state];
  return (
    <Group gap="4px 8px">
      <Text size="sm">{isOptional && fix ? `It can use ${name} ${range}, and works without it.` : note}</Text>
      {fix && (
        <Button
          variant="default"
          size="compact-xs"
          loading={turn.isPending || update.isPending}
          onClick={fix.run}
        >
          {fix.verb} {name}
        </Button>
      )}
    </Group>
  );
}
