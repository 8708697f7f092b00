import { Checkbox, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ListComponent } from '#libs/plugin-sdk';
import { at } from '../../draw/values';
import { CallButton } from '../acts/call-button';
import type { Call, Calls } from '../acts/use-calls';
import type { KeyedRow } from '../refs';
import classes from './rows.module.css';

interface Props {
  list: ListComponent;
  data: unknown;
  calls: Calls;
  /** The rows that the owner may act on. */
  open: KeyedRow[];
  ticked: Set<string>;
  onTick: (keys: Set<string>) => void;
}

export function BulkBar({ list, data, calls, open, ticked, onTick }: Props): ReactNode {
  // A row that has gone, or is now disabled, is no longer ticked.
  const chosen = open.filter(({ key }) => ticked.has(key));
  const isAll = chosen.length > 0 && chosen.length === open.length;

  async function run(call: Call): Promise<void> {
    if (await calls.run(call)) onTick(new Set());
  }

  return (
    <Group gap="xs" justify="end" className={classes.bulk}>
      {list.select && (
        <Checkbox
          size="xs"
          me="auto"
          aria-label="Select all"
          label={chosen.length > 0 ? `${chosen.length} of ${open.length} selected` : 'Select all'}
          checked={isAll}
          indeterminate={chosen.length > 0 && !isAll}
          disabled={open.length === 0}
          onChange={() => onTick(new Set(isAll ? [] : open.map(({ key }) => key)))}
        />
      )}
      {list.bulk?.map((action, index) => {
        const rows = chosen.length === 0 && action.all ? open : chosen;
        const selected = rows.map(({ row }) => at(row, list.select?.key ?? list.key));
        const call = { action, name: `bulk ${index}`, subject: { data, selected } };
        return (
          <CallButton
            key={index}
            calls={calls}
            call={call}
            size="xs"
            disabled={rows.length === 0}
            onPress={() => run(call)}
          />
        );
      })}
    </Group>
  );
}
