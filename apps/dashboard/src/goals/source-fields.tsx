import { Group, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

export type Source = Pick<Schemas['NewGoalDto'], 'metric' | 'params' | 'start' | 'unit'>;

interface Property {
  type?: unknown;
  enum?: unknown[];
  description?: string;
}

interface Props {
  source: Source;
  onChange: (source: Source) => void;
}

/** Where a new goal's numbers come from: a metric with its parameters, or the owner. */
export function SourceFields({ source, onChange }: Props): ReactNode {
  const { data: metrics = [] } = useRead(['goals', 'metrics'], () => api.GET('/api/goals/metrics'));
  const metric = metrics.find(({ id }) => id === source.metric);
  const { properties = {}, required = [] } = (metric?.paramsSchema ?? {}) as {
    properties?: Record<string, Property>;
    required?: string[];
  };
  return (
    <>
      <NativeSelect
        label="Numbers come from"
        description={
          metric && `${metric.description} ${metric.direction === 'up' ? 'More' : 'Less'} is better.`
        }
        data={[{ value: '', label: 'Me' }, ...metrics.map(({ id }) => id)]}
        value={source.metric ?? ''}
        onChange={({ target }) => onChange({ metric: target.value || undefined })}
      />
      {Object.entries(properties).map(([name, property]) => (
        <ParameterField
          key={`${source.metric} ${name}`}
          name={name}
          property={property}
          isRequired={required.includes(name)}
          onChange={(value) => onChange({ ...source, params: { ...source.params, [name]: value } })}
        />
      ))}
      {!metric && (
        <Group grow>
          <NumberInput
            label="It is now"
            required
            hideControls
            onChange={(start) => onChange({ ...source, start: Number(start) })}
          />
          <TextInput
            label="Unit"
            placeholder="books"
            maxLength={20}
            onChange={({ target }) => onChange({ ...source, unit: target.value.trim() || undefined })}
          />
        </Group>
      )}
    </>
  );
}

interface ParameterProps {
  name: string;
  property: Property;
  isRequired: boolean;
  onChange: (value: unknown) => void;
}

function ParameterField({ name, property, isRequired, onChange }: ParameterProps): ReactNode {
  const common = { label: name, description: property.description, required: isRequired };
  const choices = property.type === 'boolean' ? [true, false] : property.enum;
  if (choices) {
    const data = ['', ...choices.map(String)];
    return (
      <NativeSelect
        {...common}
        data={data}
        onChange={({ target }) => onChange(choices[target.selectedIndex - 1])}
      />
    );
  }
  return <TextInput {...common} onChange={({ target }) => onChange(valueOf(target.value, property))} />;
}

/** Anything but text is typed as JSON. What does not parse goes as it is, for the metric to refuse by name. */
function valueOf(text: string, { type }: Property): unknown {
  if (text === '') return undefined;
  try {
    return type === 'string' ? text : JSON.parse(text);
  } catch {
    return text;
  }
}
