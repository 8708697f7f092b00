import { useMediaQuery, useSessionStorage } from '@mantine/hooks';
import type { UseQueryResult } from '@tanstack/react-query';
import { createContext, useCallback, useEffect, useRef, useState } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

/** In place of a call's id. */
export const FILES_TAB = 'files';

/** Opens the canvas at a call's result. Absent where there is no canvas, as in a run's trace. */
export const OpenOnCanvas = createContext<((callId: string) => void) | undefined>(undefined);

interface Remembered {
  isOpen: boolean;
  /** The tab that the owner picked since the last drawing came. */
  chosenId?: string;
  /** The last drawing that came to the front. */
  seenId: string | null;
}

export interface CanvasState {
  query: UseQueryResult<Schemas['CanvasDto']>;
  /** Whether there is room for it beside the chat. */
  isBeside: boolean;
  isOpen: boolean;
  selectedId: string;
  /** Goes up whenever the owner opens something, which should then take the focus. */
  openings: number;
  open: (id?: string) => void;
  select: (id: string) => void;
  close: () => void;
}

const CLOSED: Remembered = { isOpen: false, seenId: null };

/** Follows the newest drawing. On a phone it never opens unasked, since it would cover the answer. */
export function useCanvas(conversationId: string): CanvasState {
  const query = useRead(['transcript', conversationId, 'canvas'], () =>
    api.GET('/api/conversations/{id}/canvas', byId(conversationId)),
  );
  const isBeside = useMediaQuery('(min-width: 68em)', false, { getInitialValueInEffect: false });
  const [{ isOpen, chosenId, seenId }, remember] = useSessionStorage({
    key: `canvas:${conversationId}`,
    defaultValue: CLOSED,
    getInitialValueInEffect: false,
  });
  const [openings, setOpenings] = useState(0);
  const opener = useRef<Element>(null);

  const frontId = query.data?.frontId;
  const claim = query.data?.tabs.find(({ id }) => id === frontId)?.claim;
  useEffect(() => {
    if (frontId === undefined || frontId === seenId) return;
    const wantsOpen = isOpen || (isBeside && claim !== 'structured');
    remember({ isOpen: frontId !== null && wantsOpen, seenId: frontId });
  }, [frontId, claim, seenId, isOpen, isBeside, remember]);

  const open = useCallback(
    (id?: string) => {
      opener.current = document.activeElement;
      remember((before) => ({ ...before, isOpen: true, chosenId: id ?? before.chosenId }));
      setOpenings((count) => count + 1);
    },
    [remember],
  );

  function close(): void {
    remember((before) => ({ ...before, isOpen: false }));
    setOpenings(0);
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
  }

  const select = (id: string): void => remember((before) => ({ ...before, chosenId: id }));
  const selectedId = chosenId ?? frontId ?? FILES_TAB;
  return { query, isBeside, isOpen, selectedId, openings, open, select, close };
}
