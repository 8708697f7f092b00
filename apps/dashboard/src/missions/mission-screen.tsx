import type { ReactNode } from 'react';

export function MissionScreen(_: { id: string }): ReactNode {
  return null;
}
