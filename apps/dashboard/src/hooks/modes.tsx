import { Button, Stack, Switch, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { Loaded } from '../ui/loaded';

export function Modes(): ReactNode {
  const query = useRead(['modes'], () => api.GET('/api/modes'));
  const switchHooks = useAction((hooksEnabled: boolean) =>
    api.PATCH('/api/modes', { body: { hooksEnabled } }),
  );
  return (
    <Loaded query={query}>
      {({ hooksEnabled, modes }) => (
        <Stack>
          <Switch
            label="Let hooks change the mode and add to it"
            checked={hooksEnabled}
            onChange={({ target }) => switchHooks.mutate(target.checked)}
          />
          {modes.map((mode) => (
            <Addition key={mode.mode} {...mode} />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

function Addition({ mode, guidance, addition: saved }: Schemas['ModeDto']): ReactNode {
  const [typed, setTyped] = useState<string>();
  const addition = typed ?? saved;
  const save = useAction(() =>
    api.PUT('/api/modes/{mode}', { params: { path: { mode } }, body: { addition } }),
  );
  return (
    <Stack gap={6}>
      <Textarea
        label={mode}
        description={guidance ?? 'Any message that fits no other mode.'}
        placeholder="Your own words for such a turn"
        autosize
        value={addition}
        onChange={({ target }) => setTyped(target.value)}
      />
      {addition.trim() !== saved && (
        <Button size="xs" w="fit-content" loading={save.isPending} onClick={() => save.mutate()}>
          Save {mode}
        </Button>
      )}
    </Stack>
  );
}
