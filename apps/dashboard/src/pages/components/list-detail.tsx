import { Button } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import type { ListDetailComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { lookUp, textOf } from '../../draw/values';
import { Body } from '../body';
import { Headed, Within } from '../heading';
import { addressOf } from '../links';
import { type Drawn, usePage } from '../page-context';
import { holds, type KeyedRow } from '../refs';
import type { Picker } from '../rows/list-rows';
import { List } from './list';
import classes from './list-detail.module.css';

export function ListDetail({ component, data }: Drawn<ListDetailComponent>): ReactNode {
  const { list, param, detail } = component;
  const page = usePage();
  const [, navigate] = useLocation();
  const [local, setLocal] = useState<string>();
  const isLocal = component.selection === 'local';
  const open = isLocal ? local : (page.item ?? lookUp(page.asked, param));
  const addressFor = (key?: string): string =>
    addressOf(page.route, key, { ...page.asked, [param]: undefined });
  const close = (): void => (isLocal ? setLocal(undefined) : navigate(addressFor()));

  const { to } = list.item;
  const ownItem = to && 'page' in to && to.page === page.page && !isLocal ? to.item : undefined;
  const keyOf = ({ key, row }: KeyedRow): string => textOf(row, ownItem) || key;
  const picker: Picker = {
    isOpen: (entry) => keyOf(entry) === open,
    openerOf: (entry) => (isLocal ? () => setLocal(entry.key) : addressFor(keyOf(entry))),
  };

  const frame = useRef<HTMLDivElement>(null);
  const back = useRef<HTMLButtonElement>(null);
  // Where one side replaces the other, the focus would be left on something hidden.
  useDidUpdate(() => {
    if (back.current?.checkVisibility()) back.current.focus();
    else if (!open && document.activeElement === document.body) frame.current?.focus({ preventScroll: true });
    else back.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [open]);

  return (
    <div ref={frame} className={classes.frame} tabIndex={-1}>
      <div className={classes.sides} data-open={open !== undefined || undefined}>
        <div className={classes.list}>
          {holds(list.when, data) && (
            <Headed title={list.title} note={list.note}>
              <List component={list} data={data} picker={picker} />
            </Headed>
          )}
        </div>
        <div className={classes.detail}>
          {open === undefined ? (
            <Nothing>{component.empty ?? 'Choose one to see it here.'}</Nothing>
          ) : (
            <Within key={open} params={{ ...page.params, [param]: open }} close={close}>
              <Button
                ref={back}
                className={classes.back}
                variant="subtle"
                size="compact-sm"
                leftSection={<ArrowLeft size={14} />}
                onClick={close}
              >
                Back
              </Button>
              <Body components={detail} data={data} />
            </Within>
          )}
        </div>
      </div>
    </div>
  );
}
