import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { counted } from '../ui/format';

export function CheckButton(): ReactNode {
  const check = useAction(
    () => api.POST('/api/extensions/check'),
    ({ items }) =>
      notifications.show({
        message: items.length > 0 ? `${counted(items.length, 'repair')} to make.` : 'No repair is open.',
      }),
  );
  return (
    <Button variant="default" loading={check.isPending} onClick={() => check.mutate()}>
      Check now
    </Button>
  );
}
