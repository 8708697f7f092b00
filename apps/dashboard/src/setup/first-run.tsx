import { type ReactNode, useState } from 'react';
import { useAccounts } from '../accounts/use-accounts';
import { Loaded } from '../ui/loaded';
import { onDemand } from '../ui/on-demand';

const Steps = onDemand(() => import('./steps'), 'Steps');

/** Shows the set-up in place of its children while no model is connected. */
export function FirstRun({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useAccounts()}>
      {(accounts) => <AfterSteps isNeeded={accounts.length === 0}>{children}</AfterSteps>}
    </Loaded>
  );
}

function AfterSteps({ isNeeded, children }: { isNeeded: boolean; children: ReactNode }): ReactNode {
  // Decided once: the account exists before its test has passed, and before the second step.
  const [isDone, setDone] = useState(!isNeeded);
  return isDone ? children : <Steps onDone={() => setDone(true)} />;
}
