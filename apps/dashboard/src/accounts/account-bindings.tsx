import { Button, Group, NativeSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { when } from '../ui/format';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import { useAccounts } from './use-accounts';

const ROUTE = '/api/accounts/{name}/plugins/{plugin}';

/** Absent until some plugin could use an account. */
export function AccountBindings(): ReactNode {
  const accounts = useAccounts().data ?? [];
  const bindings = useRead(['accounts', 'bindings'], () => api.GET('/api/accounts/bindings')).data ?? [];
  const plugins = useRead(['accounts', 'plugins'], () => api.GET('/api/accounts/plugins')).data ?? [];
  const canBind = accounts.length > 0 && plugins.length > 0;
  if (!canBind && bindings.length === 0) return null;
  return (
    <Section
      title="Accounts for plugins"
      description="A plugin can read the key of an account that you bind to it. What it spends with that key is outside the daily caps."
    >
      {bindings.length > 0 && (
        <Rows>
          {bindings.map((binding) => (
            <BindingRow key={`${binding.account} ${binding.plugin}`} binding={binding} />
          ))}
        </Rows>
      )}
      {canBind && <BindForm accounts={accounts.map(({ name }) => name)} plugins={plugins} />}
    </Section>
  );
}

function BindingRow({
  binding: { account, plugin, createdAt },
}: {
  binding: Schemas['AccountBindingDto'];
}): ReactNode {
  const unbind = useAction(() => api.DELETE(ROUTE, { params: { path: { name: account, plugin } } }));
  const button = (
    <Button variant="default" size="xs" onClick={() => unbind.mutate()}>
      Unbind
    </Button>
  );
  return (
    <Row facts={[`Bound ${when(createdAt)}`]} end={button}>
      <b>{plugin}</b> may use <b>{account}</b>
    </Row>
  );
}

function BindForm({ accounts, plugins }: { accounts: string[]; plugins: string[] }): ReactNode {
  const form = useForm({ initialValues: { plugin: '', name: '' } });
  const bind = useAction(() => api.PUT(ROUTE, { params: { path: form.values } }), form.reset);
  const field = { required: true, flex: '0 1 200px' };
  return (
    <form onSubmit={form.onSubmit(() => bind.mutate())}>
      <Group gap="xs" wrap="nowrap">
        <NativeSelect
          aria-label="Plugin"
          data={[{ value: '', label: 'Plugin' }, ...plugins]}
          {...field}
          {...form.getInputProps('plugin')}
        />
        <NativeSelect
          aria-label="Account"
          data={[{ value: '', label: 'Account' }, ...accounts]}
          {...field}
          {...form.getInputProps('name')}
        />
        <Button type="submit" variant="default" flex="none" loading={bind.isPending}>
          Bind
        </Button>
      </Group>
    </form>
  );
}
