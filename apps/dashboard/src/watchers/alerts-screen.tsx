import type { ReactNode } from 'react';

export function AlertsScreen(): ReactNode {
  return null;
}
