import type { ReactNode } from 'react';

export function NotificationsTab(): ReactNode {
  return null;
}
