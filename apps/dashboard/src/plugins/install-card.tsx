import { Button, Card as Frame, Checkbox, Group, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { api, ApiError, byId } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';
import { CardClaims } from './card-claims';
import { Faults } from './faults';
import { Notices } from './parts';
import { Requirements } from './requirements';
import { Summary } from './summary';
import { type Card, type Navigation, rejectStage } from './use-plugins';

interface Props {
  card: Card;
  navigation: Navigation;
  onClose: () => void;
}

export function InstallCard({ card, navigation, onClose }: Props): ReactNode {
  const { id, packageName, integrity, review, replaces } = card;
  const [trust, setTrust] = useState(review?.isTrusted ?? false);
  const reject = useAction(() => rejectStage(id), onClose);
  const approve = useSubmit(
    () =>
      api.POST('/api/plugin-stages/{id}/approve', {
        ...byId(id),
        body: { integrity: integrity ?? undefined, trust, acceptDifferences: review !== null },
      }),
    ({ plugin }) => {
      if (!plugin) return;
      notifications.show({ message: `${plugin.name} ${plugin.version} is installed.` });
      onClose();
      navigation.showPlugin(plugin.name);
    },
  );
  const verb = replaces ? 'update' : 'install';
  const allFaults = approve.error instanceof ApiError ? approve.error.faults : undefined;
  const faults = allFaults ?? card.faults;
  const isFaulty = faults.length > 0;
  const search =
    card.format === 'hooks' ? 'Have Python check its scripts too' : 'Run it confined, to find every fault';
  const approval = review ? `Accept and ${verb}` : `Approve and ${verb}`;

  return (
    <Frame component="article" aria-label={`Install ${packageName}`} shadow="sm" ref={bringIntoView}>
      <Stack>
        <CardClaims card={card} isTrusted={trust} hasSummary={review !== null}>
          <Requirements requirements={card.requirements} navigation={navigation} />
        </CardClaims>
        {review && <Summary summary={review.summary} />}
        <Notices color="orange" title="It needs a second approval" lines={review?.differences ?? []} />
        {isFaulty && <Faults faults={faults} isComplete={allFaults !== undefined} />}
        {!allFaults && <Problem error={approve.error} />}
        {approve.error ? (
          <Button variant="default" w="fit-content" onClick={onClose}>
            Close
          </Button>
        ) : (
          <>
            {!isFaulty && (
              <Checkbox
                label="Trust it, and run it unconfined"
                checked={trust}
                onChange={({ target }) => setTrust(target.checked)}
              />
            )}
            <Group gap="xs">
              <Button
                color={trust ? 'red' : undefined}
                loading={approve.isPending}
                onClick={() => approve.mutate()}
              >
                {isFaulty ? search : approval}
              </Button>
              <Button variant="default" disabled={approve.isPending} onClick={() => reject.mutate()}>
                Reject
              </Button>
              <Button variant="subtle" color="gray" disabled={approve.isPending} onClick={onClose}>
                Later
              </Button>
            </Group>
          </>
        )}
      </Stack>
    </Frame>
  );
}

/** A card may be opened from a row far below it. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
