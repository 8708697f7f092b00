import type { ReactNode } from 'react';
import { Screen } from '../ui/screen';

export function HomeScreen(): ReactNode {
  return <Screen title="Home">{null}</Screen>;
}
