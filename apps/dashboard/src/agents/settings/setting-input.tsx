import {
  MultiSelect,
  NativeSelect,
  NumberInput,
  Switch,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import type { ChangeEvent, ReactNode } from 'react';
import { JsonInput } from './json-input';
import type { SettingField } from './schema-fields';

interface Props {
  field: SettingField;
  value: unknown;
  /** Undefined leaves the setting to its default. */
  onChange: (value: unknown) => void;
}

export function SettingInput({ field, value, onChange }: Props): ReactNode {
  const { label, description, control, isRequired } = field;
  const props = { label, description, withAsterisk: isRequired };
  const typed = {
    ...props,
    value: typeof value === 'string' ? value : '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(target.value),
  };
  switch (control.kind) {
    case 'switch':
      return (
        <Switch
          label={label}
          description={description}
          checked={value === true}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    case 'text':
      return <Textarea {...typed} autosize maxRows={8} />;
    case 'line':
      return <TextInput {...typed} />;
    case 'password': {
      const placeholder = control.isStored && value === '' ? 'Stored. Type to replace it' : undefined;
      return <TextInput {...typed} type="password" autoComplete="new-password" placeholder={placeholder} />;
    }
    case 'number':
      return (
        <NumberInput
          {...props}
          hideControls
          allowDecimal={!control.isWhole}
          defaultValue={typeof value === 'number' ? value : ''}
          onValueChange={({ floatValue }, { event }) => event && onChange(floatValue)}
        />
      );
    case 'choice': {
      const index = control.choices.indexOf(value);
      const choices = control.choices.map((choice, at) => ({ value: String(at), label: String(choice) }));
      return (
        <NativeSelect
          {...props}
          data={index < 0 ? [{ value: '-1', label: 'Not set' }, ...choices] : choices}
          value={String(index)}
          onChange={({ target }) => onChange(control.choices[Number(target.value)])}
        />
      );
    }
    case 'texts': {
      const list = { ...props, value: Array.isArray(value) ? value.map(String) : [], onChange };
      if (control.choices) return <MultiSelect {...list} data={control.choices} />;
      return <TagsInput {...list} splitChars={[]} />;
    }
    case 'json':
      return <JsonInput {...props} initial={value} onChange={onChange} />;
  }
}
