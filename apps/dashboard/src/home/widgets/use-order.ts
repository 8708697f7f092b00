import { type DragEvent, type HTMLAttributes, useState } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import type { Surface, Widget } from '../use-home';

export type DragProps = HTMLAttributes<HTMLElement> & { 'data-drop'?: boolean };

interface Order {
  move: (id: string, position: number) => void;
  /** Makes the placement at that position something to drag, and to drop another on. */
  dragProps: (widget: Widget, position: number) => DragProps;
}

export function useOrder(surface: Surface): Order {
  const [dragged, setDragged] = useState<string>();
  const [over, setOver] = useState<string>();
  const { mutate } = useAction(({ id, position }: { id: string; position: number }) =>
    api.PATCH('/api/placements/{surface}/{id}', { params: { path: { surface, id } }, body: { position } }),
  );
  const move = (id: string, position: number): void => mutate({ id, position });

  function dragProps({ id }: Widget, position: number): DragProps {
    const canDrop = dragged !== undefined && dragged !== id;
    const accept = (event: DragEvent): void => {
      if (!canDrop) return;
      event.preventDefault();
      setOver(id);
    };
    return {
      draggable: true,
      'data-drop': (canDrop && over === id) || undefined,
      onDragStart: () => setDragged(id),
      onDragEnter: accept,
      onDragOver: accept,
      onDrop: (event) => {
        accept(event);
        if (canDrop) move(dragged, position);
      },
      onDragEnd: () => {
        setDragged(undefined);
        setOver(undefined);
      },
    };
  }

  return { move, dragProps };
}
