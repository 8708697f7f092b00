import { lazy, type ReactNode } from 'react';

/** A named component whose code is fetched when it is first drawn. */
export function onDemand<Name extends string, Module extends Record<Name, (props: never) => ReactNode>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] {
  const component: unknown = lazy(async () => ({ default: (await load())[name] as () => ReactNode }));
  return component as Module[Name];
}
