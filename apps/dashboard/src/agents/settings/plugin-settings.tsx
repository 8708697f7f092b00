import { Alert, Button, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Problem } from '../../ui/problem';
import { Section } from '../../ui/screen';
import { openDefaultsForm } from './defaults-form';
import { SettingsFields } from './settings-fields';
import type { PluginSettingsState } from './use-plugin-settings';

/** Shows nothing for an agent whose plugins take no settings. */
export function PluginSettings({ error, granted, dropped, edit }: PluginSettingsState): ReactNode {
  if (!error && granted.length === 0 && dropped.length === 0) return null;
  return (
    <Section title="Plugin settings" description="What you change here holds for this agent alone.">
      <Problem error={error} />
      {granted.map(({ plugin, values, defaults }) => (
        <Card key={plugin} role="group" aria-label={`Settings for ${plugin}`}>
          <Stack gap="sm">
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {plugin}
              </Text>
              {defaults && (
                <Button variant="subtle" size="compact-xs" onClick={() => openDefaultsForm(defaults)}>
                  Defaults for all agents
                </Button>
              )}
            </Group>
            <SettingsFields
              schema={defaults?.schema ?? null}
              values={values}
              inherited={{ ...defaults?.inherited, ...defaults?.values }}
              onChange={(changed) => edit(plugin, changed)}
            />
          </Stack>
        </Card>
      ))}
      {dropped.map((plugin) => (
        <Alert key={plugin} color="gray">
          This agent is not granted {plugin}, so saving removes its settings for it.
        </Alert>
      ))}
    </Section>
  );
}
