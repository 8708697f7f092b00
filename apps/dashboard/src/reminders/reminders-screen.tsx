import type { ReactNode } from 'react';

export function RemindersScreen(): ReactNode {
  return null;
}
