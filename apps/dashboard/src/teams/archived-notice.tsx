import { Alert, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { byGroup } from './use-groups';

export function ArchivedNotice({ groupId }: { groupId: string }): ReactNode {
  const restore = useAction(() => api.POST('/api/groups/{group}/restore', byGroup(groupId)));
  return (
    <Alert color="gray" py="xs">
      <Group justify="space-between">
        This group is archived.
        <Button size="xs" variant="default" loading={restore.isPending} onClick={() => restore.mutate()}>
          Restore
        </Button>
      </Group>
    </Alert>
  );
}
