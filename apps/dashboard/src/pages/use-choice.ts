import { useLayoutEffect } from 'react';
import { lookUp } from '../draw/values';
import { usePage } from './page-context';

/**
 * One of `keys`, kept in a parameter of the page: the one in the address, or else the first.
 * `keys` is undefined while they are being read, and queries that need the parameter wait that long.
 */
export function useChoice(
  param: string | undefined,
  keys: string[] | undefined,
): [string | undefined, (key: string) => void] {
  const { asked, settle, setParams } = usePage();
  const wanted = param && lookUp(asked, param);
  const chosen = keys?.find((key) => key === wanted) ?? keys?.[0];
  const isKnown = keys !== undefined;
  useLayoutEffect(() => {
    if (param && isKnown) settle(param, wanted, chosen);
  }, [param, isKnown, wanted, chosen, settle]);
  return [chosen, (key) => param && setParams({ [param]: key })];
}
