import { Alert, Group, Loader, SegmentedControl, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, bodyOf } from '../../api/client';
import type { Key } from '../../api/queries';
import { Nothing } from '../../draw/nothing';
import { asNumber, at, rowsAt, textAt } from '../../draw/values';
import { Loaded } from '../../ui/loaded';
import { type OwnedViewProps, Subtitle } from './parts';
import { PreviewFrame, type Process } from './preview-frame';
import { Console } from './terminal';

const SOURCE = /^\/preview\/([a-z][\w-]*)\/(\w[\w.-]{0,63})\/$/;
const RECHECK_MS = 2_000;
const MAX_PORTS = 8;

/** A view frames only its own plugin's processes. */
function processAt(src: string, owner: string | null): Process | undefined {
  const [, plugin, name] = SOURCE.exec(src) ?? [];
  return plugin === owner && name ? { plugin, name } : undefined;
}

export function Preview({ map, data, plugin }: OwnedViewProps<'preview'>): ReactNode {
  const running = processAt(textAt(data, map.src), plugin);
  const process = running ?? processAt(textAt(data, map.awaiting), plugin);
  const listed = rowsAt(data, map.ports).flatMap((port) => asNumber(port) ?? []);
  const ports = [...new Set(listed)].slice(0, MAX_PORTS).map(String);
  const mainPort = textAt(data, map.port) || ports[0];
  const [port, setPort] = useState(mainPort);
  const output = textAt(data, map.output);
  // The plugin is asked for a process's other ports by name.
  const name = port === mainPort ? process?.name : `${process?.name}.${port}`;
  return (
    <>
      <Group justify="space-between">
        <Subtitle data={data} title={map.title} />
        {ports.length > 1 ? (
          <SegmentedControl aria-label="Port" size="xs" data={ports} value={port} onChange={setPort} />
        ) : (
          <Text size="xs" c="dimmed">
            {port && `Port ${port}`}
          </Text>
        )}
      </Group>
      {process && name ? (
        <Checked
          key={name}
          process={{ ...process, name }}
          isAwaited={!running}
          reloadsItself={at(data, map.reloadsItself) === true}
        />
      ) : (
        <Nothing>This result names no running process.</Nothing>
      )}
      {output && <Console output={output} />}
    </>
  );
}

interface CheckedProps {
  process: Process;
  isAwaited: boolean;
  reloadsItself: boolean;
}

function Checked({ process, isAwaited, reloadsItself }: CheckedProps): ReactNode {
  const query = useQuery({
    queryKey: ['plugin-query', process.plugin, 'preview check', process.name] satisfies Key,
    queryFn: () => bodyOf(api.GET('/api/preview/{plugin}/{name}/check', { params: { path: process } })),
    refetchInterval: ({ state }) => (state.data?.ok ? false : RECHECK_MS),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ ok, absoluteAssets }) => {
        if (!ok && !isAwaited)
          return <Nothing>Nothing serves this preview now. Its process may have stopped.</Nothing>;
        if (!ok) {
          return (
            <Group gap="xs" role="status">
              <Loader size="xs" />
              <Text size="sm">Waiting for it to start listening…</Text>
            </Group>
          );
        }
        return (
          <>
            {absoluteAssets.length > 0 && (
              <Alert color="yellow" py="xs" icon={<TriangleAlert size={16} />}>
                This app may look broken here. It asks for {absoluteAssets.slice(0, 3).join(', ')} from the
                root of its host, and needs its base path set to /preview/{process.plugin}/{process.name}/.
              </Alert>
            )}
            <PreviewFrame {...process} reloadsItself={reloadsItself} />
          </>
        );
      }}
    </Loaded>
  );
}
