import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { colorOf } from './tones';

interface Props {
  tone: unknown;
  /** Widens what holds it, where it would otherwise be cut short. */
  isWhole?: boolean;
  children: string;
}

export function TonePill({ tone, isWhole, children }: Props): ReactNode {
  return (
    <Badge size="sm" fz={11} maw="100%" miw={isWhole ? 'max-content' : undefined} color={colorOf(tone)}>
      {children}
    </Badge>
  );
}
