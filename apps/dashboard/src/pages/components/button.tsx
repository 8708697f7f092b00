import type { ReactNode } from 'react';
import type { ButtonComponent } from '#libs/plugin-sdk';
import { CallButton } from '../acts/call-button';
import { Outcomes } from '../acts/outcomes';
import { useCalls } from '../acts/use-calls';
import type { Drawn } from '../page-context';

export function ToolButton({ component: { action }, data }: Drawn<ButtonComponent>): ReactNode {
  const calls = useCalls();
  const isLeading = action.placement === 'leading';
  return (
    <>
      <CallButton
        calls={calls}
        call={{ action, name: 'button', subject: { data } }}
        w="fit-content"
        me={isLeading ? 'auto' : undefined}
      />
      <Outcomes calls={calls} />
    </>
  );
}
