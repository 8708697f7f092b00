import { Button, Group, NativeSelect, Switch, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAccounts } from '../accounts/use-accounts';
import { api } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import { ScheduleField } from '../missions/schedule-field';
import { DialogForm } from '../ui/dialog-form';
import { counted, when } from '../ui/format';
import { IconButton } from '../ui/icon-button';
import { Loaded } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import { byTarget, type Target, TARGET_NAMES, useOverview } from './targets';

export function TargetList(): ReactNode {
  return (
    <Section
      title="Schedule"
      description="Each reads what is new since its own last run. With nothing new, it costs nothing."
    >
      <Loaded query={useOverview()}>
        {({ targets }) => (
          <Rows>
            {targets.map((target) => (
              <TargetRow key={target.target} target={target} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function TargetRow({ target }: { target: Target }): ReactNode {
  const { description, isOn, inWords, nextAt, account, model, unread } = target;
  const name = TARGET_NAMES[target.target];
  const run = useAction(() => api.POST('/api/reflection/targets/{target}/run', byTarget(target)));
  const toggle = useAction(() =>
    api.PATCH('/api/reflection/targets/{target}', { ...byTarget(target), body: { isOn: !isOn } }),
  );
  const edit = (): string =>
    modals.open({ title: `${name} reflection`, children: <TargetForm target={target} /> });
  const facts = [
    inWords,
    nextAt && `next ${when(nextAt)}`,
    account,
    model,
    unread > 0 && `${counted(unread, 'message')} to read`,
  ];
  const end = (
    <>
      <Button
        variant="default"
        size="xs"
        aria-label={`Run ${name} now`}
        loading={run.isPending}
        onClick={() => run.mutate()}
      >
        Run now
      </Button>
      <IconButton icon={Pencil} label={`Edit ${name}`} onClick={edit} />
    </>
  );
  return (
    <Row facts={facts} end={end}>
      <Switch label={name} fw={600} mb={4} checked={isOn} onChange={() => toggle.mutate()} />
      <Text size="sm">{description}</Text>
    </Row>
  );
}

function TargetForm({ target }: { target: Target }): ReactNode {
  const accounts = useAccounts().data?.map(({ name }) => name) ?? [];
  const form = useForm({
    initialValues: { cron: target.cron, account: target.account ?? '', model: target.model ?? '' },
  });
  const { cron, account, model } = form.values;
  const body = { cron, account: account || null, model: model.trim() || null };
  const save = useSubmit(
    () => api.PATCH('/api/reflection/targets/{target}', { ...byTarget(target), body }),
    () => modals.closeAll(),
  );
  const names = new Set(target.account ? [...accounts, target.account] : accounts);
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <ScheduleField
        cron={cron}
        timezone={null}
        onChange={(changed) => form.setFieldValue('cron', changed)}
      />
      <Group grow align="start">
        <NativeSelect
          label="Account"
          data={[{ value: '', label: 'The default' }, ...names]}
          {...form.getInputProps('account')}
        />
        <TextInput
          label="Model"
          placeholder="The account's own"
          maxLength={200}
          {...form.getInputProps('model')}
        />
      </Group>
      <Text size="xs" c="dimmed">
        This account reads your chats with every agent, whichever account that agent uses.
      </Text>
    </DialogForm>
  );
}
