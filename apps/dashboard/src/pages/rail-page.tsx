import type { ReactNode } from 'react';
import { Screen } from '../ui/screen';

export function RailPage({ page }: { plugin: string; page: string; item?: string }): ReactNode {
  return <Screen title={page}>{null}</Screen>;
}
