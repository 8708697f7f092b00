import { Chip, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { Loaded } from '../ui/loaded';
import { AccountForm } from './account-form';

export function AddAccount({ onDone }: { onDone: () => void }): ReactNode {
  const query = useRead(['accounts', 'presets'], () => api.GET('/api/accounts/presets'));
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded query={query}>
      {(presets) => {
        const preset = presets.find(({ id }) => id === chosen) ?? presets[0];
        return (
          <Stack>
            <Chip.Group value={preset?.id} onChange={setChosen} multiple={false}>
              <Group gap={6} role="radiogroup" aria-label="Provider">
                {presets.map(({ id, label }) => (
                  <Chip key={id} value={id}>
                    {label}
                  </Chip>
                ))}
              </Group>
            </Chip.Group>
            {/* A new form for each, so that a key typed for one provider is never sent to another. */}
            {preset && <AccountForm key={preset.id} subject={{ preset }} onDone={onDone} />}
          </Stack>
        );
      }}
    </Loaded>
  );
}
