import { Button } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { parsed } from '../ui/call-result';
import { textAt } from '../draw/values';
import { RendererIcon } from './renderer-icon';
import { OpenOnCanvas } from './use-canvas';

type Call = Schemas['ToolCallDto'];

const DRAWING_TOOLS = ['canvas.show', 'canvas.open'];

/** Under a step whose result has a drawing of its own. */
export function DrawingLink({ call, views }: { call: Call; views: Schemas['ViewDto'][] }): ReactNode {
  const open = use(OpenOnCanvas);
  const drawing = drawingOf(call, views);
  if (!open || !drawing) return null;
  return (
    <Button
      variant="default"
      size="xs"
      fz="sm"
      fw={520}
      h={34}
      w="fit-content"
      maw="100%"
      aria-label={`Open ${drawing.title} on the canvas`}
      leftSection={<RendererIcon renderer={drawing.renderer} />}
      rightSection={<ChevronRight size={14} />}
      onClick={() => open(call.id)}
    >
      {drawing.title}
    </Button>
  );
}

export function useViews(): Schemas['ViewDto'][] | undefined {
  return useRead(['views'], () => api.GET('/api/chat/views')).data;
}

function drawingOf(call: Call, views: Schemas['ViewDto'][]): { title: string; renderer: string } | undefined {
  const view = views.find(({ tool }) => tool === call.tool);
  const isReady = call.state === 'succeeded' || (view?.renderer === 'envelope' && call.actionId !== null);
  if (!isReady) return undefined;
  if (view) return { title: view.title ?? view.tool, renderer: view.renderer };
  if (!DRAWING_TOOLS.includes(call.tool)) return undefined;
  const answer = parsed(call.result ?? '');
  return { title: textAt(answer, 'title'), renderer: textAt(answer, 'renderer') };
}
