import type { ReactNode } from 'react';

export function WatchersScreen(): ReactNode {
  return null;
}
