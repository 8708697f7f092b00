import { Anchor } from '@mantine/core';
import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePlugins } from '../plugins/use-plugins';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';

export function MissingPage({ plugin }: { plugin: string }): ReactNode {
  return (
    <Loaded query={usePlugins()}>
      {(plugins) => {
        const [title, cause] = reasonOf(plugin, plugins.find(({ name }) => name === plugin)?.state);
        return (
          <Empty icon={Unplug} title={title}>
            {cause} See{' '}
            <Anchor component={Link} href="/settings/plugins" inherit underline="always">
              your plugins
            </Anchor>
            .
          </Empty>
        );
      }}
    </Loaded>
  );
}

function reasonOf(plugin: string, state: string | undefined): [title: string, cause: string] {
  if (!state) return ['There is no such page', `No plugin called ${plugin} is installed.`];
  if (state === 'ok') return ['There is no such page', `The ${plugin} plugin has no page at this address.`];
  const title = `The ${plugin} plugin is ${state === 'disabled' ? 'disabled' : 'not running'}`;
  return [title, 'Its pages come back when it runs again.'];
}
