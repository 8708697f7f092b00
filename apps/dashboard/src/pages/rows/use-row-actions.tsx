import { type ReactNode, useState } from 'react';
import type { RowAction } from '#libs/plugin-sdk';
import { asText, at, lookUp } from '../../draw/values';
import { CallButton } from '../acts/call-button';
import { CallMenu } from '../acts/call-menu';
import type { Calls } from '../acts/use-calls';
import { usePage } from '../page-context';
import { holds, type KeyedRow, type Params } from '../refs';
import { type RowCall, RowForm } from './row-form';

interface RowActions {
  buttonsOf: (row: KeyedRow, title: string) => ReactNode;
  /** The form that is open, to be drawn once. */
  form: ReactNode;
}

export function useRowActions(
  actions: RowAction[],
  rows: KeyedRow[],
  data: unknown,
  calls: Calls,
): RowActions {
  const { params, setParams } = usePage();
  const [opened, setOpened] = useState<RowCall>();

  const callsOf = ({ key, row }: KeyedRow): RowCall[] =>
    actions
      .map((action, index) => ({ action, name: `row ${index}`, place: key, subject: { data, row } }))
      .filter(({ action }) => holds(action.when, row));
  const start = (call: RowCall): void => (call.action.form ? setOpened(call) : void calls.run(call));

  const canOpenItself = actions.some(({ form }) =>
    Object.keys(form?.openWhen ?? {}).some((name) => params[name]),
  );
  const addressed = canOpenItself
    ? rows.flatMap(callsOf).find((call) => isAddressed(call, params))
    : undefined;
  const open = opened ?? addressed;

  function close(): void {
    setOpened(undefined);
    const names = Object.keys(addressed?.action.form?.openWhen ?? {});
    if (names.length > 0) setParams(Object.fromEntries(names.map((name) => [name, undefined])));
  }

  return {
    form: open && <RowForm key={calls.soundOf(open)} call={open} calls={calls} onClose={close} />,
    buttonsOf(row, title) {
      const offered = callsOf(row);
      return (
        <>
          {offered
            .filter(({ action }) => !action.menu)
            .map((call) => (
              <CallButton key={call.name} calls={calls} call={call} size="xs" onPress={() => start(call)} />
            ))}
          <CallMenu
            title={title}
            calls={calls}
            entries={offered.filter(({ action }) => action.menu)}
            onPick={start}
          />
        </>
      );
    },
  };
}

function isAddressed({ action, subject }: RowCall, params: Params): boolean {
  const tests = Object.entries(action.form?.openWhen ?? {});
  const matches = ([name, wanted]: (typeof tests)[number]): boolean =>
    lookUp(params, name) === (typeof wanted === 'string' ? wanted : asText(at(subject.row, wanted.row)));
  return tests.length > 0 && tests.every(matches);
}
