import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../../api/client';
import { useSubmit } from '../../api/queries';
import { DialogForm } from '../../ui/dialog-form';
import { SettingsFields } from './settings-fields';

type Defaults = Schemas['ToolSettingsDto'];

export function openDefaultsForm(defaults: Defaults): void {
  modals.open({ title: `Defaults for ${defaults.plugin}`, children: <DefaultsForm {...defaults} /> });
}

function DefaultsForm({ plugin, schema, values: saved, inherited }: Defaults): ReactNode {
  const [values, setValues] = useState(saved);
  const save = useSubmit(
    () => api.PUT('/api/tool-settings/{plugin}', { params: { path: { plugin } }, body: { values } }),
    () => modals.closeAll(),
  );
  return (
    <DialogForm verb="Save defaults" submit={save}>
      <Text size="sm" c="dimmed">
        They hold for every agent that does not set its own.
      </Text>
      <SettingsFields schema={schema} values={values} inherited={inherited} onChange={setValues} />
    </DialogForm>
  );
}
