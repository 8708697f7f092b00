import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';

export type Goal = Schemas['GoalDto'];

const LOOKS: Record<Goal['status'], [label: string, color: string]> = {
  'on-track': ['On track', 'pine'],
  'off-track': ['Off track', 'orange'],
  'not-measured': ['Not measured', 'yellow'],
  reached: ['Reached', 'pine'],
  missed: ['Missed', 'red'],
  closed: ['Closed', 'gray'],
};

export function GoalStatus({ goal }: { goal: Goal }): ReactNode {
  const [label, color] = LOOKS[goal.status];
  return <Badge color={color}>{label}</Badge>;
}
