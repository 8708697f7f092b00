import { useCallback, useMemo, useState } from 'react';
import { lookUp } from '../draw/values';
import { useHashPath, useHashSearch } from '../shell/location';
import { addressOf } from './links';
import type { Params } from './refs';

export interface Address {
  /** The page's own route, with no item. */
  route: string;
  item: string | undefined;
  /** The parameters as the address has them. */
  asked: Params;
  /** The same, with what switches have chosen where the address is silent or names no choice of theirs. */
  params: Params;
  /** The parameters that a switch has chosen for this address. */
  settled: string[];
  settle: (name: string, asked: string | undefined, value: string | undefined) => void;
  setParams: (changes: Params, options?: { replace: boolean }) => void;
}

interface Choice {
  asked: string | undefined;
  value: string | undefined;
}

/** It reads the fragment itself, because wouter decodes a part of it and would garble a `%` in a key. */
export function useAddress(route: string, hasItem: boolean): Address {
  const [path, navigate] = useHashPath();
  const search = useHashSearch();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const settle = useCallback<Address['settle']>(
    (name, asked, value) => setChoices((before) => ({ ...before, [name]: { asked, value } })),
    [],
  );

  return useMemo(() => {
    const item = hasItem ? decoded(path.split('/').findLast(Boolean) ?? '') : undefined;
    const asked: Params = Object.fromEntries(new URLSearchParams(search));
    const current = Object.entries(choices).filter(([name, choice]) => choice.asked === lookUp(asked, name));
    return {
      route,
      item,
      asked,
      params: { ...asked, ...Object.fromEntries(current.map(([name, { value }]) => [name, value])) },
      settled: current.map(([name]) => name),
      settle,
      setParams(changes, options = { replace: true }) {
        // A caller may have waited for a tool, so the address is read afresh.
        const now = new URL(location.hash.slice(1), location.origin);
        if (!now.pathname.startsWith(route)) return;
        const params = { ...Object.fromEntries(now.searchParams), ...changes };
        navigate(addressOf(now.pathname, undefined, params), options);
      },
    };
  }, [route, hasItem, path, search, choices, settle, navigate]);
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
