import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { asNumber, at, textOf } from '../../draw/values';
import { duration, fileSize } from '../../ui/format';
import { Metadata, Missing, type ViewProps } from './parts';
import classes from './renderers.module.css';

/** Colours, cursor moves and window titles. */
// oxlint-disable-next-line no-control-regex -- They are what it looks for.
const ESCAPES = /\u001B(\[[\d;?]*[A-Za-z]|\][^\u0007\u001B]*(\u0007|\u001B\\)?)/g;

export function Terminal({ map, data }: ViewProps<'terminal'>): ReactNode {
  const output = at(data, map.output);
  if (typeof output !== 'string') return <Missing what="output" path={map.output} />;
  const exitCode = asNumber(at(data, map.exitCode));
  const elapsedMs = asNumber(at(data, map.elapsedMs));
  return (
    <>
      <Console
        command={textOf(data, map.command)}
        output={output}
        omittedBytes={asNumber(at(data, map.omittedBytes))}
      />
      <Group gap="xs">
        {exitCode !== undefined && (
          <Badge color={exitCode === 0 ? 'pine' : 'red'}>Exit code {exitCode}</Badge>
        )}
        {elapsedMs !== undefined && (
          <Text size="xs" c="dimmed">
            Took {duration(elapsedMs)}
          </Text>
        )}
      </Group>
      <Metadata data={data} entries={map.metadata} />
    </>
  );
}

interface ConsoleProps {
  output: string;
  command?: string;
  omittedBytes?: number;
}

export function Console({ output, command, omittedBytes = 0 }: ConsoleProps): ReactNode {
  const text = output.replaceAll(ESCAPES, '').trimEnd();
  return (
    <div className={classes.terminal}>
      {command && <div className={classes.prompt}>$ {command}</div>}
      <pre tabIndex={0}>
        {omittedBytes > 0 && (
          <span className={classes.aside}>{`The first ${fileSize(omittedBytes)} are left out.\n`}</span>
        )}
        {text || <span className={classes.aside}>No output.</span>}
      </pre>
    </div>
  );
}
