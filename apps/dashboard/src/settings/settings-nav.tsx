import { NativeSelect, Stack, Tabs, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { Glyph } from '../draw/glyph';
import classes from './settings-nav.module.css';

interface Entry {
  id: string;
  label: string;
  icon?: string;
}

interface Props {
  core: readonly Entry[];
  plugins: Entry[];
  current: string;
  children: ReactNode;
}

/** Any number of entries: down the side where there is room, and in a select where there is not. */
export function SettingsNav({ core, plugins, current, children }: Props): ReactNode {
  const [, navigate] = useLocation();
  const open = (id: string | null): void => navigate(`/settings/${id}`);
  const isListed = [...core, ...plugins].some(({ id }) => id === current);
  return (
    <Tabs value={current} onChange={open} orientation="vertical" variant="none" classNames={classes}>
      <Tabs.List aria-label="Settings" visibleFrom="lg">
        {core.map(tabOf)}
        {plugins.length > 0 && (
          <Text size="xs" c="dimmed" fw={560} px={10} mt="md" mb={2} aria-hidden>
            From plugins
          </Text>
        )}
        {plugins.map(tabOf)}
      </Tabs.List>
      <NativeSelect
        aria-label="Part of Settings"
        hiddenFrom="lg"
        value={current}
        onChange={({ target }) => open(target.value)}
      >
        {!isListed && <option value={current} hidden />}
        {core.map(optionOf)}
        {plugins.length > 0 && <optgroup label="From plugins">{plugins.map(optionOf)}</optgroup>}
      </NativeSelect>
      <Tabs.Panel key={current} value={current}>
        <Stack>{children}</Stack>
      </Tabs.Panel>
    </Tabs>
  );
}

function tabOf({ id, label, icon }: Entry): ReactNode {
  return (
    <Tabs.Tab key={id} value={id} leftSection={icon && <Glyph name={icon} size={15} />}>
      {label}
    </Tabs.Tab>
  );
}

function optionOf({ id, label }: Entry): ReactNode {
  return (
    <option key={id} value={id}>
      {label}
    </option>
  );
}
