import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Verbatim } from '../ui/literal';

/** What agents' proposed skills go by among the plugins' proposals. */
export const LEARNING = 'learning';

export function ProposedSkill({ params }: { params: Record<string, unknown> }): ReactNode {
  return (
    <>
      <Text size="sm" fw={550}>
        {String(params.summary)} A skill grants no tool.
      </Text>
      <Verbatim text={String(params.source).trimEnd()} />
    </>
  );
}
