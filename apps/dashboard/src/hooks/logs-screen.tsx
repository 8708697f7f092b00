import { Badge, Group, NativeSelect, Text } from '@mantine/core';
import { Logs } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';
import { Disclosure } from '../ui/disclosure';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { JsonValue } from '../ui/literal';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen, ScreenTabs } from '../ui/screen';
import { useHookPlugins } from './use-hook-plugins';

type Line = Schemas['LogLineDto'];

const LEVELS = [
  { value: 'debug', label: 'Everything' },
  { value: 'info', label: 'All but debug' },
  { value: 'warning', label: 'Warnings and errors' },
  { value: 'error', label: 'Errors' },
];

const COLOURS: Partial<Record<Line['level'], string>> = { warning: 'yellow', error: 'red' };

export function LogsScreen({ tab }: { tab?: string }): ReactNode {
  return (
    <Screen title="Logs" description="What hook plugins did and said, the latest first.">
      <ScreenTabs
        base="/logs"
        current={tab}
        tabs={[{ id: 'extensions', label: 'Extensions', content: <ExtensionLines /> }]}
      />
    </Screen>
  );
}

function ExtensionLines(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const [level, setLevel] = useState<Line['level']>('debug');
  const plugin = search.get('plugin') ?? undefined;
  const names = new Set([...useHookPlugins(), ...(plugin ? [plugin] : [])]);
  const query = usePages(['logs', { plugin, level }], (cursor) =>
    api.GET('/api/logs/extensions', { params: { query: { plugin, level, cursor } } }),
  );
  const empty = (
    <Empty icon={Logs} title={plugin || level !== 'debug' ? 'No line matches' : 'No hook has run yet'}>
      Each run of a hook is listed here, with what it added to a prompt, queued or was refused.
    </Empty>
  );
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label="Plugin"
          value={plugin ?? ''}
          data={[{ value: '', label: 'All plugins' }, ...names]}
          onChange={({ target }) =>
            setSearch(target.value ? { plugin: target.value } : {}, { replace: true })
          }
        />
        <NativeSelect
          aria-label="Level"
          value={level}
          data={LEVELS}
          onChange={({ target }) => setLevel(target.value as Line['level'])}
        />
      </Group>
      <Paged query={query} empty={empty}>
        {(lines) => (
          <Rows>
            {lines.map((line) => (
              <LineRow key={line.id} line={line} />
            ))}
          </Rows>
        )}
      </Paged>
    </>
  );
}

function LineRow({
  line: { plugin, hook, step, level, message, context, createdAt },
}: {
  line: Line;
}): ReactNode {
  const colour = COLOURS[level];
  return (
    <Row
      facts={[
        hook ? `${plugin}.${hook}` : plugin,
        step === 'log' && "the plugin's own words",
        when(createdAt),
      ]}
      end={colour && <Badge color={colour}>{level}</Badge>}
    >
      <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {message}
      </Text>
      {context !== null && (
        <Disclosure label="Details">
          <JsonValue value={context} />
        </Disclosure>
      )}
    </Row>
  );
}
