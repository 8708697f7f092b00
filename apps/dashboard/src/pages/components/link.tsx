import type { ReactNode } from 'react';
import type { LinkComponent } from '#libs/plugin-sdk';
import type { Drawn } from '../page-context';
import { RouteButton } from '../route-button';

export function PageLink({ component: { label, to, tone }, data }: Drawn<LinkComponent>): ReactNode {
  return (
    <RouteButton to={to} data={data} variant={tone ? 'filled' : 'default'} w="fit-content">
      {label}
    </RouteButton>
  );
}
