import { afterEach, expect, it } from '@jest/globals';
import { MutationObserver, QueryObserver } from '@tanstack/react-query';
import { type Key, markOutdated, queryClient } from './queries';

afterEach(() => queryClient.clear());

/** A query in view, which counts its reads. A slow one never answers. */
function watch(queryKey: Key, { isSlow = false } = {}) {
  const counted = { reads: 0 };
  const queryFn = (): Promise<number> => {
    counted.reads += 1;
    return isSlow ? new Promise(() => undefined) : Promise.resolve(counted.reads);
  };
  const options = { queryKey, queryFn, initialData: 0, refetchOnMount: false };
  new QueryObserver(queryClient, options).subscribe(() => undefined);
  return counted;
}

it('reads twice for a burst of events, and lets no slow query hold up another', async () => {
  const slow = watch(['plugin-query', 'bees', 'census'], { isSlow: true });
  const quick = watch(['plugin-query', 'bees', 'hives']);
  for (let event = 0; event < 10; event++) markOutdated([[], ['plugin-query', 'bees']]);
  await new Promise((resolve) => setTimeout(resolve));
  expect([slow.reads, quick.reads]).toEqual([1, 2]);
});

it('ends a change without waiting for plugins or Home, and reads them again all the same', async () => {
  const slow = [watch(['plugin-query', 'bees'], { isSlow: true }), watch(['home'], { isSlow: true })];
  const agents = watch(['agents']);
  await new MutationObserver(queryClient, { mutationFn: () => Promise.resolve(), gcTime: Infinity }).mutate();
  expect([...slow, agents].map(({ reads }) => reads)).toEqual([1, 1, 1]);
});
