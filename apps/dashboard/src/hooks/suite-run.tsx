import { Badge, Button, Group, NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { Row, Rows } from '../ui/rows';
import { useHookPlugins } from './use-hook-plugins';

const COLOURS = { passed: 'teal', failed: 'red', skipped: 'gray' };

export function SuiteRun(): ReactNode {
  const [plugin, setPlugin] = useState<string>();
  const names = useHookPlugins();
  const run = useAction(() => api.POST('/api/hook-tests', { body: { plugin } }));
  const report = run.data;
  const skipped = report ? report.total - report.passed - report.failed : 0;
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label="Plugin to test"
          data={[{ value: '', label: "Steward's own suite" }, ...names]}
          onChange={({ target }) => setPlugin(target.value || undefined)}
        />
        <Button variant="default" loading={run.isPending} onClick={() => run.mutate()}>
          Run the hooks
        </Button>
      </Group>
      {report && (
        <>
          <Text size="sm" role="status">
            {report.passed} of {report.total} passed{skipped > 0 && `, and ${skipped} skipped`}. {report.note}
          </Text>
          <Rows>
            {report.results.map(({ hook, status, detail, durationMs }) => (
              <Row
                key={hook}
                facts={[detail ?? `${durationMs} ms`]}
                end={<Badge color={COLOURS[status]}>{status}</Badge>}
              >
                {hook}
              </Row>
            ))}
          </Rows>
        </>
      )}
    </>
  );
}
