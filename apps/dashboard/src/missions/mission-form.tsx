import { Checkbox, NumberInput, Select, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { type Agent, useAgents } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useSubmit } from '../api/queries';
import { zonesWith } from '../settings/zones';
import { Disclosure } from '../ui/disclosure';
import { DialogForm } from '../ui/dialog-form';
import { IF_MISSED, type Mission } from './missions';
import { ScheduleField } from './schedule-field';

const ROLE = 'role:';

interface Props {
  mission?: Mission;
  onSaved?: (mission: Mission) => void;
}

/** Changes the mission, or without one adds a new one. */
export function openMissionForm(props: Props): void {
  modals.open({
    title: props.mission ? 'Edit the mission' : 'New mission',
    size: 'lg',
    children: <MissionForm {...props} />,
  });
}

function MissionForm({ mission, onSaved }: Props): ReactNode {
  const { data: agents = [] } = useAgents();
  const savedRunner = mission ? (mission.agentId ?? `${ROLE}${mission.agentRole}`) : null;
  const form = useForm({
    initialValues: {
      name: mission?.name ?? '',
      prompt: mission?.prompt ?? '',
      cron: mission?.cron ?? '0 8 * * *',
      timezone: mission?.timezone ?? null,
      runner: savedRunner,
      misfirePolicy: mission?.misfirePolicy ?? 'coalesce',
      deadlineMinutes: mission?.deadlineMinutes ?? 60,
      reportMax: mission?.reportMax ?? 1_500,
      alwaysDeliver: mission?.alwaysDeliver ?? false,
    },
  });
  const { runner, ...settings } = form.values;
  const body = { ...settings, ...(runner !== savedRunner && addressOf(runner)) };
  const save = useSubmit(
    () =>
      mission
        ? api.PATCH('/api/missions/{id}', { ...byId(mission.id), body })
        : api.POST('/api/missions', { body }),
    (saved) => {
      modals.closeAll();
      onSaved?.(saved);
    },
  );
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <TextInput
        label="Name"
        placeholder="Morning brief"
        required
        maxLength={200}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Textarea
        label="What to do"
        description="Say what is worth telling you. Otherwise the agent keeps silent."
        required
        autosize
        minRows={3}
        maxRows={12}
        {...form.getInputProps('prompt')}
      />
      <ScheduleField
        cron={settings.cron}
        timezone={settings.timezone}
        onChange={(cron) => form.setFieldValue('cron', cron)}
      />
      <Select
        label="Agent"
        placeholder="Your main agent"
        data={runnersOf(agents)}
        allowDeselect={false}
        {...form.getInputProps('runner')}
      />
      <Checkbox
        label="Send me its answer every time"
        {...form.getInputProps('alwaysDeliver', { type: 'checkbox' })}
      />
      <Disclosure label="More options">
        <Select
          label="Time zone"
          placeholder="Follows yours"
          searchable
          data={zonesWith(mission?.timezone)}
          {...form.getInputProps('timezone')}
        />
        <Select
          label="If Steward was down when it was due"
          data={Object.entries(IF_MISSED).map(([value, label]) => ({ value, label }))}
          allowDeselect={false}
          {...form.getInputProps('misfirePolicy')}
        />
        {settings.misfirePolicy === 'skip-after-deadline' && (
          <NumberInput
            label="Too late after, in minutes"
            min={1}
            max={10_080}
            {...form.getInputProps('deadlineMinutes')}
          />
        )}
        <NumberInput
          label="Longest report, in characters"
          min={200}
          max={6_000}
          {...form.getInputProps('reportMax')}
        />
      </Disclosure>
    </DialogForm>
  );
}

function runnersOf(agents: Agent[]): { value: string; label: string }[] {
  const roles = new Set(agents.flatMap((agent) => agent.settings?.roles ?? []));
  return [
    ...agents.map(({ id, name }) => ({ value: id, label: name })),
    ...Array.from(roles, (role) => ({ value: `${ROLE}${role}`, label: `Whoever has the role ${role}` })),
  ];
}

function addressOf(runner: string | null): { agentId?: string | null; agentRole?: string } {
  return runner?.startsWith(ROLE) ? { agentRole: runner.slice(ROLE.length) } : { agentId: runner };
}
