import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { inUnit } from '../../draw/units';
import type { Fields } from '../fields/use-fields';

/** What is stored now, beside the edits that began from something older. */
export function Conflict({ form, onKeep }: { form: Fields; onKeep: () => void }): ReactNode {
  const comparable = form.edited.filter(({ type }) => type !== 'secret');
  return (
    <Alert
      color="yellow"
      radius="lg"
      icon={<GitCompareArrows size={18} />}
      title="This changed while you were editing"
    >
      <Stack gap="xs">
        {comparable.map(({ name, label }) => (
          <div key={name}>
            <Text size="xs" fw={600}>
              {label}, as it is stored now
            </Text>
            <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
              {[form.stored[name]]
                .flat()
                .map((value) => inUnit(value))
                .join(', ')}
            </Text>
          </div>
        ))}
        <Group gap="xs">
          <Button variant="default" size="xs" onClick={onKeep}>
            Keep my edits
          </Button>
          <Button variant="default" size="xs" onClick={form.forget}>
            Use what is stored
          </Button>
        </Group>
      </Stack>
    </Alert>
  );
}
