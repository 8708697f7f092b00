import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useRead, useSubmit } from '../api/queries';
import { Part } from '../plugins/parts';
import { when } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Row, Rows } from '../ui/rows';

export function AllowedAddresses({ plugin }: { plugin: string }): ReactNode {
  const [address, setAddress] = useState('');
  const params = { path: { name: plugin } };
  const query = useRead(['network', plugin], () => api.GET('/api/plugins/{name}/allowed', { params }));
  const allow = useSubmit(
    () => api.POST('/api/plugins/{name}/allowed', { params, body: { address } }),
    () => setAddress(''),
  );
  return (
    <Part title="Allowed addresses">
      It can also reach an address that you allow here, even a private one.
      <Loaded query={query}>
        {(allowances) =>
          allowances.length > 0 && (
            <Rows>
              {allowances.map((allowance) => (
                <AllowanceRow key={allowance.address} allowance={allowance} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <form action={() => allow.mutate()}>
        <Stack gap="xs">
          <Group gap="xs" wrap="nowrap">
            <TextInput
              aria-label="Host and port"
              placeholder="192.168.1.20:8123"
              required
              autoCapitalize="none"
              flex="0 1 320px"
              value={address}
              onChange={({ target }) => setAddress(target.value)}
            />
            <Button type="submit" variant="default" flex="none" loading={allow.isPending}>
              Allow
            </Button>
          </Group>
          <Problem error={allow.error} />
        </Stack>
      </form>
    </Part>
  );
}

function AllowanceRow({ allowance }: { allowance: Schemas['AllowanceDto'] }): ReactNode {
  const { plugin, address, createdAt } = allowance;
  const revoke = useAction(() =>
    api.DELETE('/api/plugins/{name}/allowed/{address}', { params: { path: { name: plugin, address } } }),
  );
  const button = (
    <Button variant="default" size="xs" aria-label={`Revoke ${address}`} onClick={() => revoke.mutate()}>
      Revoke
    </Button>
  );
  return (
    <Row facts={[`Allowed ${when(createdAt)}`]} end={button}>
      <Text inherit ff="monospace">
        {address}
      </Text>
    </Row>
  );
}
