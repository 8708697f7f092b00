import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { queryClient, useTimedRead } from '../api/queries';

export type Widget = Schemas['WidgetDto'];
export type Surface = 'home' | 'lock';

export interface Reveal {
  isOn: boolean;
  toggle: () => void;
}

export function useHome(reveal: string[] = []): UseQueryResult<Schemas['HomeDto']> {
  return useTimedRead(['home', 'page', ...reveal], () =>
    api.GET('/api/home', { params: { query: { brief: true, reveal } } }),
  );
}

/** What is sensitive is fetched only while the owner has it shown, and is not kept after. */
export function useReveals(): [string[], (kind: 'widget' | 'block', id: string) => Reveal] {
  const [shown, setShown] = useState<string[]>([]);
  useEffect(() => {
    if (shown.length === 0) return undefined;
    return () => queryClient.removeQueries({ queryKey: ['home', 'page', ...shown], exact: true });
  }, [shown]);

  function revealOf(kind: string, id: string): Reveal {
    const name = `${kind}:${id}`;
    const isOn = shown.includes(name);
    return {
      isOn,
      toggle: () => setShown(isOn ? shown.filter((other) => other !== name) : [...shown, name]),
    };
  }

  return [shown, revealOf];
}
