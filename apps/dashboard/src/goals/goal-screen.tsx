import type { ReactNode } from 'react';

export function GoalScreen(_: { id: string }): ReactNode {
  return null;
}
