import { ActionIcon, Group, Loader, MultiSelect, NativeSelect, Stack, Tooltip } from '@mantine/core';
import { Play, Square, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Field } from '#libs/plugin-sdk';
import { Outcomes } from '../acts/outcomes';
import { stopSound, useIsPlaying } from '../acts/player';
import { type Call, type Calls, useCalls } from '../acts/use-calls';
import { Mask } from '../answered';
import { asParam } from './field-values';
import type { Fields } from './use-fields';
import { useOptions } from './use-options';

export interface InputLook {
  label: string;
  description: string | undefined;
  required: boolean;
  disabled: boolean;
  error: string | undefined;
  inputWrapperOrder: ('label' | 'input' | 'description' | 'error')[];
}

interface Props {
  field: Field;
  form: Fields;
  look: InputLook;
}

export function SelectField({ field, form, look }: Props): ReactNode {
  const { name, action } = field;
  const calls = useCalls();
  const causes = field.optionsFrom?.dependsOn ?? [];
  const params = Object.fromEntries(causes.map((cause) => [cause, asParam(form.values, cause)]));
  const [offered, answer] = useOptions(field, form.data, { params });
  const chosen = [form.values[name]].flat().filter(Boolean).map(String);
  // What is stored stays in view even when it is no longer offered.
  const strays = chosen.filter((value) => !offered.some((choice) => choice.value === value));
  const options = [...offered, ...strays.map((value) => ({ value, label: value }))];
  const unchosen = form.fields.find((other) => params[other.name] === '');
  const placeholder = unchosen && offered.length === 0 ? `Choose ${unchosen.label} first` : 'Choose…';
  const shared = {
    ...look,
    error: look.error ?? (unchosen ? undefined : answer.error?.message),
    rightSection: answer.isLoading ? <Loader size={14} /> : undefined,
  };
  const button = action && (
    <FieldAction
      calls={calls}
      isDisabled={look.disabled}
      call={{ action, name, subject: { data: form.data, fields: form.sent }, isAside: true }}
    />
  );

  return (
    <Stack gap="xs">
      {field.multiple ? (
        <MultiSelect
          {...shared}
          data={options}
          value={chosen}
          maxValues={field.max}
          placeholder={chosen.length === 0 ? placeholder : undefined}
          searchable
          nothingFoundMessage="No such choice"
          onChange={(values) => form.change(name, values)}
        />
      ) : (
        <NativeSelect
          {...shared}
          data={
            options.some(({ value }) => value === '')
              ? options
              : [{ value: '', label: placeholder }, ...options]
          }
          value={chosen[0] ?? ''}
          onChange={({ target }) => form.change(name, target.value)}
          styles={{ wrapper: { flex: 1 } }}
          inputContainer={(input) => (
            <Group gap="xs" wrap="nowrap">
              {input}
              {button}
            </Group>
          )}
        />
      )}
      <Mask answer={answer} />
      <Outcomes calls={calls} />
    </Stack>
  );
}

interface ActionProps {
  calls: Calls;
  call: Call & { action: NonNullable<Field['action']> };
  isDisabled: boolean;
}

function FieldAction({ calls, call, isDisabled }: ActionProps): ReactNode {
  const isPlaying = useIsPlaying(calls.soundOf(call));
  const label = isPlaying ? 'Stop' : call.action.label;
  const Icon = call.action.icon === 'play' ? Play : Zap;
  return (
    <Tooltip label={label} openDelay={400} fz="xs">
      <ActionIcon
        variant="default"
        size="input-sm"
        aria-label={label}
        disabled={isDisabled}
        onClick={() => (isPlaying ? stopSound() : void calls.run(call))}
      >
        {isPlaying && <Square size={12} fill="currentColor" />}
        {!isPlaying && (calls.stageOf(call) === 'running' ? <Loader size={14} /> : <Icon size={15} />)}
      </ActionIcon>
    </Tooltip>
  );
}
