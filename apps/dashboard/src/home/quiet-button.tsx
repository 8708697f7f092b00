import { Button } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  /** For a screen reader, where the word alone does not say what it acts on. */
  label?: string;
  onClick: () => void;
  children: string;
}

export function QuietButton({ icon: Icon, label, onClick, children }: Props): ReactNode {
  return (
    <Button
      variant="subtle"
      color="gray"
      c="dimmed"
      size="xs"
      px={8}
      flex="none"
      aria-label={label}
      leftSection={<Icon size={15} />}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}
