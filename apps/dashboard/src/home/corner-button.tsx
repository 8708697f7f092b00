import { ActionIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
}

/** Beside a card's title. Unlike `IconButton`, it brings no tooltip's code into the first load. */
export function CornerButton({ icon: Icon, label, onClick }: Props): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      c="dimmed"
      size={30}
      my={-6}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <Icon size={16} />
    </ActionIcon>
  );
}
