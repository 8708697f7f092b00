import { Anchor, Group, Loader, Text } from '@mantine/core';
import { CircleCheck, CircleDashed, CircleX, Hourglass } from 'lucide-react';
import { type ReactNode, use } from 'react';
import type { Schemas } from '../api/client';
import { OpenOnCanvas } from '../canvas/use-canvas';
import { forOwner, parsed } from '../ui/call-result';
import { Disclosure } from '../ui/disclosure';
import { duration } from '../ui/format';
import { JsonValue } from '../ui/literal';

type Call = Schemas['ToolCallDto'];

const ICONS: Record<Call['state'], ReactNode> = {
  planned: <CircleDashed size={15} aria-label="Not started" />,
  running: <Loader size={14} aria-label="Running" />,
  waiting: <Hourglass size={15} aria-label="Waiting" />,
  succeeded: <CircleCheck size={15} color="var(--mantine-color-pine-text)" aria-label="Succeeded" />,
  failed: <CircleX size={15} color="var(--mantine-color-red-text)" aria-label="Failed" />,
};

export function ToolStep({ call }: { call: Call }): ReactNode {
  const open = use(OpenOnCanvas);
  const label = (
    <>
      <Text span inherit fw={560} c="var(--mantine-color-text)" mr={6}>
        {call.tool}
      </Text>{' '}
      {call.detail ?? gistOf(call.args)}
    </>
  );
  return (
    <Disclosure icon={ICONS[call.state]} label={label}>
      <JsonValue value={call.args} />
      {call.result !== null && (
        <>
          <Group justify="space-between">
            <Text size="xs" fw={600}>
              Result{call.durationMs !== null && `, after ${duration(call.durationMs)}`}
            </Text>
            {open && call.state === 'succeeded' && (
              <Anchor component="button" size="xs" onClick={() => open(call.id)}>
                Open on the canvas
              </Anchor>
            )}
          </Group>
          <JsonValue value={forOwner(parsed(call.result))} />
        </>
      )}
    </Disclosure>
  );
}

/** The longest text among the arguments is nearly always the one that says what the call is about. */
function gistOf(args: unknown): string | undefined {
  const texts = Object.values(args ?? {}).filter((value) => typeof value === 'string');
  return texts.toSorted((a, b) => b.length - a.length)[0]?.slice(0, 200);
}
