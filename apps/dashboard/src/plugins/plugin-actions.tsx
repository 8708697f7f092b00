import { ActionIcon, Button, Group, Menu } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { askFirst } from '../ui/confirm';
import { openManifestEditor } from './hooks/manifest-editor';
import { openSettingsForm } from './hooks/settings-form';
import { askToUninstall } from './uninstall-dialog';
import { type Navigation, type Plugin, type PluginDetail, useSwitch, useUpdate } from './use-plugins';

interface Props {
  plugin: Plugin & Partial<Pick<PluginDetail, 'hooks'>>;
  navigation: Navigation;
}

interface Action {
  label: string;
  color?: string;
  isPending?: boolean;
  run: () => void;
}

export function PluginMenu(props: Props): ReactNode {
  const actions = useActions(props);
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          size={32}
          aria-label={`More for ${props.plugin.name}`}
          loading={actions.some(({ isPending }) => isPending)}
        >
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {actions.map(({ label, color, run }) => (
          <Menu.Item key={label} c={color} onClick={run}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function PluginActions(props: Props): ReactNode {
  return (
    <Group gap="xs">
      {useActions(props).map(({ label, color, isPending, run }) => (
        <Button key={label} variant="default" size="xs" c={color} loading={isPending} onClick={run}>
          {label}
        </Button>
      ))}
    </Group>
  );
}

function useActions({ plugin: { name, state, format, hooks }, navigation }: Props): Action[] {
  const turn = useSwitch(name);
  const update = useUpdate(name, navigation.showCard);
  const askToDisable = (): void =>
    askFirst({
      title: `Disable ${name}?`,
      consequence: 'Its tools are out until you enable it again. Its data and its grants are kept.',
      verb: 'Disable',
      onConfirm: () => turn.mutate('disable'),
    });
  return [
    ...(hooks?.settings.length ? [{ label: 'Settings', run: () => openSettingsForm(name) }] : []),
    ...(format === 'hooks' ? [{ label: 'Edit PLUGIN.md', run: () => openManifestEditor(name) }] : []),
    { label: 'Update', isPending: update.isPending, run: () => update.mutate() },
    state === 'disabled'
      ? { label: 'Enable', isPending: turn.isPending, run: () => turn.mutate('enable') }
      : { label: 'Disable', isPending: turn.isPending, run: askToDisable },
    { label: 'Uninstall', color: 'red', run: () => askToUninstall(name) },
  ];
}
