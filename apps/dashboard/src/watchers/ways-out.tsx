import { Menu } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { MoreMenu } from '../ui/more-menu';

/** Muting several findings silences their whole kind. */
export function WaysOut({ subject, ids }: { subject: string; ids: string[] }): ReactNode {
  const [findingId = ''] = ids;
  const snooze = useAction(() => api.POST('/api/findings/snooze', { body: { ids } }));
  const mute = useAction(
    () => api.POST('/api/finding-mutes', { body: { findingId, isWholeKind: ids.length > 1 } }),
    ({ label }) => notifications.show({ title: 'Muted. Take it back under Watchers.', message: label }),
  );
  return (
    <MoreMenu subject={subject}>
      <Menu.Item onClick={() => snooze.mutate()}>Not now (a week)</Menu.Item>
      <Menu.Item onClick={() => mute.mutate()}>Stop telling me this</Menu.Item>
    </MoreMenu>
  );
}
