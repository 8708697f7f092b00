import { Group, Stack, Tabs } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { TabsComponent } from '#libs/plugin-sdk';
import { lookUp } from '../../draw/values';
import { Body } from '../body';
import { Within } from '../heading';
import { type Drawn, usePage } from '../page-context';
import { TabsPicker } from './tabs-pick';
import classes from './tabs.module.css';

export function PageTabs({ component, data }: Drawn<TabsComponent>): ReactNode {
  const { tabs, param, pick } = component;
  const { params, setParams } = usePage();
  const [local, setLocal] = useState<string>();
  const wanted = param ? lookUp(params, param) : local;
  const shown =
    tabs.find(({ id }) => id === wanted) ?? tabs.find(({ id }) => id === component.default) ?? tabs[0]!;
  const choose = (id: string): void => (param ? setParams({ [param]: id }) : setLocal(id));
  const picker = pick && <TabsPicker pick={pick} data={data} />;
  const body = (
    <Within params={param ? { ...params, [param]: shown.id } : params}>
      <Body components={shown.body} data={data} />
    </Within>
  );

  if (tabs.length === 1) {
    return (
      <Stack>
        {picker}
        {body}
      </Stack>
    );
  }
  return (
    <Tabs value={shown.id} onChange={(id) => id && choose(id)} variant="none" classNames={classes}>
      <Group justify="space-between" gap="sm" mb="md">
        <Tabs.List aria-label={component.title}>
          {tabs.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {picker}
      </Group>
      <Tabs.Panel key={shown.id} value={shown.id}>
        {body}
      </Tabs.Panel>
    </Tabs>
  );
}
