import { Group, Skeleton, Stack } from '@mantine/core';
import { type ReactNode, Suspense, useReducer } from 'react';
import type { Component } from '#libs/plugin-sdk';
import { ErrorBoundary } from '../ui/error-boundary';
import { Problem } from '../ui/problem';
import { Headed, Within } from './heading';
import { type Drawn, usePage } from './page-context';
import classes from './page.module.css';
import { holds } from './refs';

/** These draw their own title and note, or mean something else by them. */
const SELF_HEADED = new Set<Component['kind']>(['section', 'notice', 'hero', 'search', 'agent-offer']);

interface Props {
  components: Component[];
  data: unknown;
}

export function Body({ components, data }: Props): ReactNode {
  const { awaited, settled } = usePage();
  const choosing = components.filter(({ when }) => holds(when, data)).flatMap(paramsChosenBy);
  return (
    <Within awaited={[...awaited, ...choosing].filter((name) => !settled.includes(name))}>
      <Stack gap="lg" className={classes.part}>
        {runsOf(components).map((run, index) =>
          isInline(run[0]) ? (
            <Group key={index} gap="xs" className={classes.part}>
              <Inline components={run} data={data} />
            </Group>
          ) : (
            <Part key={index} component={run[0]} data={data} />
          ),
        )}
      </Stack>
    </Within>
  );
}

/** Links and buttons, for a row that the caller lays out. */
export function Inline({ components, data }: Props): ReactNode {
  return components.map(
    (component, index) =>
      holds(component.when, data) && <Guarded key={index} component={component} data={data} />,
  );
}

function Part({ component, data }: Drawn<Component>): ReactNode {
  if (!holds(component.when, data)) return null;
  const drawing = <Guarded component={component} data={data} />;
  if (SELF_HEADED.has(component.kind)) return drawing;
  return (
    <Headed title={component.title} note={component.note}>
      {drawing}
    </Headed>
  );
}

function Guarded({ component, data }: Drawn<Component>): ReactNode {
  const Drawing = usePage().drawings[component.kind] as (props: Drawn<Component>) => ReactNode;
  const [attempt, retry] = useReducer((count: number) => count + 1, 0);
  const message = `This part of the page (${component.kind}) could not be drawn.`;
  return (
    <ErrorBoundary fallback={() => <Problem error={{ message }} onRetry={retry} />} resetBy={attempt}>
      <Suspense fallback={<Skeleton h={160} radius="lg" role="status" aria-label="Loading" />}>
        <Drawing component={component} data={data} />
      </Suspense>
    </ErrorBoundary>
  );
}

function paramsChosenBy(component: Component): string[] {
  if (component.kind === 'tiles' && component.select) return [component.select.param];
  return component.kind === 'tabs' && component.pick ? [component.pick.param] : [];
}

function isInline(component: Component): boolean {
  const isButton = component.kind === 'button' || component.kind === 'link';
  return isButton && !component.title && !component.note;
}

/** Neighbouring links and buttons share a line. */
function runsOf(components: Component[]): [Component, ...Component[]][] {
  const runs: [Component, ...Component[]][] = [];
  for (const component of components) {
    const last = runs.at(-1);
    if (last && isInline(last[0]) && isInline(component)) last.push(component);
    else runs.push([component]);
  }
  return runs;
}
