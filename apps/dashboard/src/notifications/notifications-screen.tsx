import type { ReactNode } from 'react';

export function NotificationsScreen(): ReactNode {
  return null;
}
