import { Menu, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { inkOf } from '../../draw/tones';
import { MoreMenu } from '../../ui/more-menu';
import { worded } from '../refs';
import type { Call, Calls } from './use-calls';

export interface MenuCall extends Call {
  action: Call['action'] & { hint?: string; group?: string };
}

interface Props<Entry extends MenuCall> {
  title: string;
  calls: Calls;
  entries: Entry[];
  onPick: (entry: Entry) => void;
}

export function CallMenu<Entry extends MenuCall>({ title, calls, entries, onPick }: Props<Entry>): ReactNode {
  if (entries.length === 0) return null;
  const groups = Map.groupBy(entries, ({ action, subject }) => worded(action.group ?? '', subject));
  return (
    <MoreMenu subject={title}>
      {Array.from(groups, ([group, members], index) => [
        index > 0 && <Menu.Divider key="line" />,
        group && <Menu.Label key="label">{group}</Menu.Label>,
        members.map((entry) => (
          <Menu.Item
            key={entry.name}
            maw={300}
            c={entry.action.tone === 'danger' ? inkOf('critical') : undefined}
            disabled={['running', 'waiting'].includes(calls.stageOf(entry) ?? '')}
            onClick={() => onPick(entry)}
          >
            {worded(entry.action.label, entry.subject)}
            <Text span display="block" size="xs" c="dimmed">
              {worded(entry.action.hint ?? '', entry.subject)}
            </Text>
          </Menu.Item>
        )),
      ])}
    </MoreMenu>
  );
}
