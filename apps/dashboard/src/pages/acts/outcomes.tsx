import { Alert, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CircleAlert, CircleSlash } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApprovalCard } from '../../approvals/approval-card';
import { approvalQuery } from '../../approvals/use-approvals';
import { Loaded } from '../../ui/loaded';
import { revealOnGrowth } from '../../ui/reveal-on-growth';
import classes from '../page.module.css';
import type { Calls } from './use-calls';

interface Props {
  calls: Calls;
  /** Which rows' calls are told here. Left out, all are, and they are brought into view. */
  isHere?: (place: string | undefined) => boolean;
}

/** The cards that a component's calls wait on, and the sentences of those that did not run. */
export function Outcomes({ calls, isHere }: Props): ReactNode {
  const told = calls.stages.filter(
    ({ place, stage }) => stage.kind !== 'running' && (isHere?.(place) ?? true),
  );
  if (told.length === 0) return null;
  return (
    <Stack gap="xs" className={classes.outcomes} ref={isHere ? undefined : revealOnGrowth}>
      {told.map(({ stage, ...call }) => (
        <div key={calls.soundOf(call)}>
          {stage.kind === 'waiting' && <WaitingCard actionId={stage.actionId} sentence={stage.sentence} />}
          {'message' in stage && (
            <Alert
              color={stage.kind === 'failed' ? 'red' : 'gray'}
              icon={stage.kind === 'failed' ? <CircleAlert size={18} /> : <CircleSlash size={18} />}
              py="sm"
              withCloseButton
              closeButtonLabel="Dismiss"
              onClose={() => calls.dismiss(call)}
            >
              {stage.message}
            </Alert>
          )}
        </div>
      ))}
    </Stack>
  );
}

/** The sentence tells of what has not happened yet, so it goes as soon as the owner decides. */
function WaitingCard({ actionId, sentence }: { actionId: string; sentence: string }): ReactNode {
  return (
    <Loaded query={useQuery(approvalQuery(actionId))}>
      {(approval) => (
        <Stack gap={6}>
          {sentence && approval.state === 'pending' && (
            <Text size="sm" c="dimmed" role="status">
              {sentence}
            </Text>
          )}
          <ApprovalCard approval={approval} />
        </Stack>
      )}
    </Loaded>
  );
}
