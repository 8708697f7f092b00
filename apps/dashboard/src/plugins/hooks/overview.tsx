import { Badge, Group, Switch, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { askFirst } from '../../ui/confirm';
import { Part } from '../parts';
import classes from '../parts.module.css';
import type { PluginDetail } from '../use-plugins';

interface Props {
  overview: Schemas['HookOverviewDto'];
  /** Once it is installed, and its callables can be lowered. */
  installed?: PluginDetail;
}

export function HookOverview({ overview: { hooks, reads, settings }, installed }: Props): ReactNode {
  return (
    <>
      <Part title="Hooks">
        {hooks.length === 0 && 'It has none that Steward runs.'}
        {hooks.map(({ id, entry, timeoutSeconds, words, description, canBeLowered }) => (
          <div key={id} className={classes.hook}>
            <Group gap="xs">
              <Text size="sm" ff="monospace">
                {id}
              </Text>
              <Badge color="gray">{timeoutSeconds} s</Badge>
              <Text size="xs" c="dimmed">
                {entry}
              </Text>
            </Group>
            {words}
            <Text size="xs" c="dimmed">
              {description}
            </Text>
            {installed && canBeLowered && <TierSwitch plugin={installed} id={id} />}
          </div>
        ))}
      </Part>
      {!installed && settings.length > 0 && <Part title="You can set">{settings.join(', ')}</Part>}
      <Part title="With no permission, it can read">
        <ul className={classes.list}>
          {reads.map((words) => (
            <li key={words}>{words}</li>
          ))}
        </ul>
      </Part>
    </>
  );
}

function TierSwitch({ plugin: { name, summary }, id }: { plugin: PluginDetail; id: string }): ReactNode {
  const tool = `${name}.${id}`;
  const set = useAction((tier: 'auto' | 'gated') =>
    api.PUT('/api/plugins/{name}/callables/{id}/tier', { params: { path: { name, id } }, body: { tier } }),
  );
  const askToLower = (): void =>
    askFirst({
      title: `Let ${tool} run without asking?`,
      consequence:
        'Any agent that is granted it can then run its script by itself. It asks again once its code changes or its permissions widen.',
      verb: 'Let it run',
      onConfirm: () => set.mutate('auto'),
    });
  return (
    <Switch
      mt={4}
      size="xs"
      label={`Run ${id} without asking`}
      checked={summary.tools.some((one) => one.name === tool && one.tier === 'auto')}
      disabled={set.isPending}
      onChange={({ target }) => (target.checked ? askToLower() : set.mutate('gated'))}
    />
  );
}
