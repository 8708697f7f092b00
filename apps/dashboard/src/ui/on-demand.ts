import { lazy, type ReactNode } from 'react';

/** A named component whose code is fetched when it is first drawn. */
export function onDemand<Name extends string, Module extends Record<Name, (props: never) => ReactNode>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] {
  const read = async (): Promise<unknown> => (await load().catch(explain))[name];
  const component: unknown = lazy(async () => ({ default: (await read()) as () => ReactNode }));
  return component as Module[Name];
}

/** An upgrade renames every script, under a tab that was left open too. */
function explain(cause: unknown): never {
  throw new Error('This part could not be fetched. Steward may have been updated: reload the page.', {
    cause,
  });
}
