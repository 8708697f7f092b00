import type { ReactNode } from 'react';

export function MissionsScreen(): ReactNode {
  return null;
}
