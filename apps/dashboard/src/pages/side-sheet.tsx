import { Drawer } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: ReactNode;
  isOpen: boolean;
  onClose: () => void;
  /** A stray click then does not close it. */
  holdsTyping?: boolean;
  children: ReactNode;
}

/** It lies under modals, so that a question can be asked over it. */
export function SideSheet({ title, isOpen, onClose, holdsTyping = false, children }: Props): ReactNode {
  return (
    <Drawer
      opened={isOpen}
      onClose={onClose}
      closeOnClickOutside={!holdsTyping}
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
