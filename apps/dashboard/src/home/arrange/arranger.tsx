import { ActionIcon, Button, Group, Stack, Text } from '@mantine/core';
import { ArrowDown, ArrowUp, GripVertical, type LucideIcon, Plus, Settings2, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { api } from '../../api/client';
import { useAction, useTimedRead } from '../../api/queries';
import { askFirst } from '../../ui/confirm';
import { Loaded } from '../../ui/loaded';
import type { Surface, Widget } from '../use-home';
import { useOrder } from '../widgets/use-order';
import classes from './arrange.module.css';
import { GlanceSwitches } from './glance-switches';
import { SIZE_NAMES } from './sizes';

interface Props {
  surface: Surface;
  onAdd: () => void;
  onSetUp: (widget: Widget) => void;
  onLockScreen: () => void;
}

export function Arranger({ surface, onAdd, onSetUp, onLockScreen }: Props): ReactNode {
  const params = { path: { surface } };
  const query = useTimedRead(['home', 'placements', surface], () =>
    api.GET('/api/placements/{surface}', { params: { ...params, query: { brief: true } } }),
  );
  const reset = useAction(() => api.DELETE('/api/placements/{surface}', { params }));
  const askToReset = (): void =>
    askFirst({
      title: 'Go back to the defaults?',
      consequence: 'The order, sizes and settings that you chose here are forgotten.',
      verb: 'Reset',
      onConfirm: () => reset.mutate(),
    });
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        Drag a widget, or use its arrows.
        {surface === 'lock' && ' There is room for four, and anyone who sees the screen can read them.'}
      </Text>
      <Loaded query={query}>
        {({ widgets }) => <Placements surface={surface} widgets={widgets} onSetUp={onSetUp} />}
      </Loaded>
      <Group gap="xs">
        <Button leftSection={<Plus size={16} />} onClick={onAdd}>
          Add a widget
        </Button>
        {surface === 'home' && (
          <Button variant="default" onClick={onLockScreen}>
            Lock screen
          </Button>
        )}
        <Button variant="subtle" color="gray" ml="auto" onClick={askToReset}>
          Reset
        </Button>
      </Group>
      {surface === 'home' && <GlanceSwitches />}
    </Stack>
  );
}

function Placements({
  surface,
  widgets,
  onSetUp,
}: Pick<Props, 'surface' | 'onSetUp'> & { widgets: Widget[] }): ReactNode {
  const { move, dragProps } = useOrder(surface);
  const remove = useAction((id: string) =>
    api.DELETE('/api/placements/{surface}/{id}', { params: { path: { surface, id } } }),
  );
  const list = useRef<HTMLOListElement>(null);

  /** The button goes with its row, and would take the keyboard's place with it. */
  function removeOne(id: string): void {
    list.current?.closest<HTMLElement>('[tabindex]')?.focus();
    remove.mutate(id);
  }

  if (widgets.length === 0) return <Text size="sm">There is no widget here yet.</Text>;
  return (
    <ol ref={list} className={classes.placements} aria-label="Widgets">
      {widgets.map((widget, position) => {
        const { id, title, plugin, size } = widget;
        return (
          <li key={id} {...dragProps(widget, position)}>
            <GripVertical size={16} className={classes.grip} />
            <div className={classes.name}>
              <Text size="sm" fw={550} truncate dir="auto">
                {title}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {SIZE_NAMES[size]} · {plugin}
              </Text>
            </div>
            <RowButton
              icon={ArrowUp}
              label={`Move ${title} up`}
              isOff={position === 0}
              onClick={() => move(id, position - 1)}
            />
            <RowButton
              icon={ArrowDown}
              label={`Move ${title} down`}
              isOff={position === widgets.length - 1}
              onClick={() => move(id, position + 1)}
            />
            <RowButton icon={Settings2} label={`Set up ${title}`} onClick={() => onSetUp(widget)} />
            <RowButton icon={X} label={`Remove ${title}`} onClick={() => removeOne(id)} />
          </li>
        );
      })}
    </ol>
  );
}

interface RowButtonProps {
  icon: LucideIcon;
  label: string;
  isOff?: boolean;
  onClick: () => void;
}

/** One that is off stays focusable, or a widget that reached the top would lose the keyboard's place. */
function RowButton({ icon: Icon, label, isOff, onClick }: RowButtonProps): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size={36}
      opacity={isOff ? 0.3 : 1}
      aria-label={label}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      <Icon size={16} />
    </ActionIcon>
  );
}
