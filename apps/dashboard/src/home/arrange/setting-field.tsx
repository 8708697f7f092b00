import { Checkbox, Input, Radio, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { timeOf } from '../../ui/dates';
import type { FieldProps } from './field-props';
import { PlaceField } from './place-field';

const MAX_SEGMENTS = 3;
const MAX_SEGMENT_LENGTH = 12;

export function SettingField(props: FieldProps): ReactNode {
  const { field, value, onChange } = props;
  const texts = { label: field.label, description: field.hint };
  if (field.options === null || field.options?.length === 0) return <NoOptions field={field} />;
  switch (field.kind) {
    case 'select':
      return <OneOf {...props} />;
    case 'multiselect':
      return (
        <Checkbox.Group {...texts} value={value as string[]} onChange={onChange}>
          <Stack gap="xs" mt={6}>
            {field.options?.map((option) => (
              <Checkbox key={option.value} {...option} />
            ))}
          </Stack>
        </Checkbox.Group>
      );
    case 'toggle':
      return (
        <Checkbox {...texts} checked={value === true} onChange={({ target }) => onChange(target.checked)} />
      );
    case 'text':
      return (
        <TextInput
          {...texts}
          placeholder={field.placeholder}
          maxLength={field.max}
          value={value as string}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'place':
      return <PlaceField {...props} />;
    case 'timeFormat':
      return <TimeFormat {...props} />;
  }
}

function OneOf({ field: { label, hint, options }, value, onChange }: FieldProps): ReactNode {
  const all = options ?? [];
  if (all.length <= MAX_SEGMENTS && all.every((option) => option.label.length <= MAX_SEGMENT_LENGTH)) {
    return (
      <Input.Wrapper label={label} description={hint} labelElement="div">
        <SegmentedControl
          aria-label={label}
          fullWidth
          mt={2}
          data={all}
          value={value as string}
          onChange={onChange}
        />
      </Input.Wrapper>
    );
  }
  return (
    <Radio.Group label={label} description={hint} value={value as string} onChange={onChange}>
      <Stack gap="xs" mt={6}>
        {all.map((option) => (
          <Radio key={option.value} {...option} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

function TimeFormat({ field, value, onChange }: FieldProps): ReactNode {
  const options = [
    { value: 'profile', label: 'Profile' },
    { value: '12h', label: '12-hour' },
    { value: '24h', label: '24-hour' },
  ];
  const hint = [field.hint, `Your profile writes ${timeOf(new Date())}.`].filter(Boolean).join(' ');
  return (
    <OneOf
      field={{ ...field, hint, options }}
      value={value ?? 'profile'}
      onChange={(picked) => onChange(picked === 'profile' ? null : picked)}
    />
  );
}

function NoOptions({ field: { label, options } }: Pick<FieldProps, 'field'>): ReactNode {
  return (
    <Input.Wrapper label={label} labelElement="div">
      <Text size="sm" c="dimmed">
        {options
          ? 'There is nothing to choose from yet.'
          : 'The plugin could not list the choices. Try again in a minute.'}
      </Text>
    </Input.Wrapper>
  );
}
