import { ActionIcon, Loader, Stack } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import {
  type ReactNode,
  type Ref,
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useViews } from '../canvas/step-link';
import { NewSpeaker } from '../teams/group-messages';
import { Problem } from '../ui/problem';
import classes from './chat.module.css';
import { Message } from './message';
import type { Transcript } from './use-transcript';

const ESTIMATED_HEIGHT = 90;
const PADDING = 16;
/** Earlier messages are asked for while this many are still above the view. */
const READ_AHEAD = 25;
const END_SLACK = 6;

export interface MessageListHandle {
  follow: () => void;
}

interface Props {
  ref: Ref<MessageListHandle>;
  transcript: Transcript;
  soughtId: string | undefined;
  isGroup: boolean;
  /** What comes after the last message. */
  children: ReactNode;
}

/** Draws only the messages near the view, and follows the end until the reader scrolls up. */
export function MessageList({ ref, transcript, soughtId, isGroup, children }: Props): ReactNode {
  const { messages, hasEarlier, earlier, setWantsEarlier } = transcript;
  const views = useViews();
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const soughtIndex = soughtId ? messages.findIndex(({ id }) => id === soughtId) : -1;
  const [isFollowing, setFollowing] = useState(soughtIndex < 0);
  const virtualizer = useVirtualizer({
    count: messages.length + 1,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => messages[index]?.id ?? 'end', [messages]),
    estimateSize: () => ESTIMATED_HEIGHT,
    initialOffset: () => (soughtIndex < 0 ? messages.length : soughtIndex) * ESTIMATED_HEIGHT,
    anchorTo: 'end',
    overscan: 8,
    paddingStart: PADDING,
    paddingEnd: PADDING,
  });
  const items = virtualizer.getVirtualItems();
  useImperativeHandle(ref, () => ({ follow: () => setFollowing(true) }), []);

  const height = virtualizer.getTotalSize();
  const room = virtualizer.scrollRect?.height;
  useLayoutEffect(() => {
    if (isFollowing) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [isFollowing, height, room]);

  const revealed = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (soughtIndex < 0 || revealed.current === soughtId) return;
    revealed.current = soughtId;
    setFollowing(false);
    virtualizer.scrollToIndex(soughtIndex, { align: 'center' });
  }, [soughtId, soughtIndex, virtualizer]);

  const isNearStart = hasEarlier && (items[0]?.index ?? Infinity) < READ_AHEAD;
  useEffect(() => setWantsEarlier(isNearStart), [isNearStart, messages, setWantsEarlier]);

  function noteScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    if (scrollHeight - scrollTop - clientHeight <= END_SLACK) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return (
    <div className={classes.transcript}>
      <div
        ref={scroller}
        className={classes.scroller}
        role="log"
        aria-label="Conversation"
        // Messages that only scroll into view are not news.
        aria-live={isFollowing ? 'polite' : 'off'}
        tabIndex={0}
        onScroll={({ currentTarget }) => noteScroll(currentTarget)}
      >
        <div className={classes.column} style={{ height }}>
          <div style={{ transform: `translateY(${items[0]?.start ?? 0}px)` }}>
            {items.map(({ key, index }) => (
              <div key={key} ref={virtualizer.measureElement} data-index={index} className={classes.item}>
                <Stack gap="xs" className={index === soughtIndex ? classes.sought : undefined}>
                  {isGroup && <NewSpeaker message={messages[index]} previous={messages[index - 1]} />}
                  {messages[index] ? (
                    <Message message={messages[index]} views={views} isInGroup={isGroup} />
                  ) : (
                    children
                  )}
                </Stack>
              </div>
            ))}
          </div>
        </div>
      </div>
      {hasEarlier && items[0]?.index === 0 && (
        <div className={classes.earlier}>
          {earlier.error ? (
            <Problem error={earlier.error} onRetry={earlier.refetch} />
          ) : (
            <Loader size="sm" role="status" aria-label="Loading earlier messages" />
          )}
        </div>
      )}
      {!isFollowing && (
        <ActionIcon
          className={classes.toEnd}
          variant="default"
          size={34}
          radius="xl"
          aria-label="Go to the latest message"
          onClick={() => setFollowing(true)}
        >
          <ArrowDown size={16} />
        </ActionIcon>
      )}
    </div>
  );
}
