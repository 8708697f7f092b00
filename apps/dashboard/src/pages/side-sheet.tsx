import { Drawer } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: ReactNode;
  isOpen: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** It lies under modals, so that a question can be asked over it. */
export function SideSheet({ title, isOpen, onClose, children }: Props): ReactNode {
  return (
    <Drawer
      opened={isOpen}
      onClose={onClose}
      position="right"
      size={520}
      padding="lg"
      zIndex={150}
      title={title}
      styles={{ title: { fontWeight: 620 } }}
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      {children}
    </Drawer>
  );
}
