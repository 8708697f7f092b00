import { Loader, Modal } from '@mantine/core';
import { type ReactNode, Suspense } from 'react';
import { onDemand } from '../ui/on-demand';
import classes from './canvas.module.css';
import type { CanvasState } from './use-canvas';

const CanvasPanel = onDemand(() => import('./canvas-panel'), 'CanvasPanel');

export interface CanvasProps {
  canvas: CanvasState;
  conversationId: string;
  agentId: string;
}

/** Beside the chat where there is room, and over it where there is not. */
export function CanvasFrame(props: CanvasProps): ReactNode {
  const { isOpen, isBeside, close } = props.canvas;
  if (!isOpen) return null;
  const panel = (
    <Suspense fallback={<Loader m="auto" role="status" aria-label="Loading" />}>
      <CanvasPanel {...props} />
    </Suspense>
  );
  if (isBeside) {
    return (
      <aside className={classes.beside} aria-label="Canvas">
        {panel}
      </aside>
    );
  }
  return (
    <Modal.Root opened fullScreen onClose={close}>
      <Modal.Content aria-label="Canvas" classNames={{ content: classes.sheet }}>
        {panel}
      </Modal.Content>
    </Modal.Root>
  );
}
