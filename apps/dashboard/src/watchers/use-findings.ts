import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

export type AlertRow = Schemas['AlertDto'];
export type Offer = Schemas['AlertOfferDto'];

export function useAlerts(): UseQueryResult<Schemas['AlertBoardDto']> {
  return useRead(['findings', 'alerts'], () => api.GET('/api/alerts'));
}

/** For a badge. Undefined when there is none. */
export function useAlertCount(): string | undefined {
  const { alerts = [], more = 0 } = useAlerts().data ?? {};
  return alerts.length === 0 ? undefined : `${alerts.length}${more > 0 ? '+' : ''}`;
}

export function idsOf({ findings }: AlertRow): string[] {
  return findings.map(({ id }) => id);
}
