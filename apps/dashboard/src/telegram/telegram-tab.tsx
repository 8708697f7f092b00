import type { ReactNode } from 'react';

export function TelegramTab(): ReactNode {
  return null;
}
