import { Button, Group } from '@mantine/core';
import { Coffee, Newspaper } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoriesComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { Empty } from '../../ui/empty';
import { type Drawn, usePage } from '../page-context';
import { holds, worded } from '../refs';
import { RouteButton } from '../route-button';

export function NoStories({ component, data }: Drawn<StoriesComponent>): ReactNode {
  const { setParams } = usePage();
  const state = component.emptyStates?.find(({ when }) => holds(when, data));
  if (!state) return <Nothing>{component.empty}</Nothing>;
  return (
    <div>
      <Empty icon={state.warm ? Coffee : Newspaper} title={worded(state.title, { data })}>
        {worded(state.text ?? '', { data })}
      </Empty>
      <Group justify="center" gap="xs" mt={-40} pb="xl">
        {state.actions?.map(({ label, to, set = {} }, index) =>
          to ? (
            <RouteButton key={index} to={to} data={data}>
              {label}
            </RouteButton>
          ) : (
            <Button key={index} variant="default" onClick={() => setParams(set)}>
              {label}
            </Button>
          ),
        )}
      </Group>
    </div>
  );
}
