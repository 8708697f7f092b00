import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAgents } from '../agents/use-agents';

interface Props {
  /** Empty for a shared skill. */
  agentId: string;
  onChange: (agentId: string) => void;
}

export function OwnerSelect({ agentId, onChange }: Props): ReactNode {
  const agents = useAgents().data ?? [];
  const choices = agents.map(({ id, name }) => ({ value: id, label: `Only ${name}` }));
  return (
    <NativeSelect
      label="For"
      data={[{ value: '', label: 'All agents' }, ...choices]}
      value={agentId}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
