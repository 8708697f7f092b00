import { Button, Group } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import type { StoryWay } from '#libs/plugin-sdk';
import { rowsAt } from '../../draw/values';
import type { Call, Calls } from '../acts/use-calls';
import { holds, type KeyedRow, layered, worded } from '../refs';

const MAX_EACH = 4;
const UNDO_MS = 8_000;

interface WayCall extends Call {
  action: StoryWay;
  place: string;
}

interface Ways {
  /** The stories that the owner has put out of view. */
  hidden: Set<string>;
  of: (story: KeyedRow) => WayCall[];
  take: (call: WayCall) => void;
}

export function useWays(ways: StoryWay[], data: unknown, calls: Calls): Ways {
  const hidden = useSet<string>();

  function offerUndo(call: WayCall, undo: NonNullable<StoryWay['undo']>, sentence: string): void {
    function takeBack(): void {
      notifications.hide(id);
      hidden.delete(call.place);
      void calls.run({ ...call, action: undo, name: `undo ${call.name}`, say: undefined });
    }
    const message = (
      <Group justify="space-between" wrap="nowrap">
        {sentence || 'The story is hidden.'}
        <Button variant="default" size="xs" flex="none" onClick={takeBack}>
          {worded(undo.label, call.subject)}
        </Button>
      </Group>
    );
    const id = notifications.show({ message, autoClose: UNDO_MS });
  }

  async function take(call: WayCall): Promise<void> {
    const { hides, undo } = call.action;
    if (hides) hidden.add(call.place);
    const isDone = await calls.run({ ...call, say: undo && ((sentence) => offerUndo(call, undo, sentence)) });
    if (!isDone) hidden.delete(call.place);
  }

  const of = ({ key, row }: KeyedRow): WayCall[] =>
    ways.flatMap((action, index) => {
      const items = action.each === undefined ? [undefined] : rowsAt(row, action.each).slice(0, MAX_EACH);
      return items
        .map((item, nth) => ({
          action,
          name: `way ${index} ${nth}`,
          place: key,
          subject: { data, row, item },
        }))
        .filter(({ subject }) => holds(action.when, layered(row, subject.item)));
    });

  return { hidden, of, take: (call) => void take(call) };
}
