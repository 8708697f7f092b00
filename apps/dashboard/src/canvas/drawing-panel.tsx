import { Text, Title } from '@mantine/core';
import { type ReactNode, Suspense } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { lookUp } from '../draw/values';
import { ErrorBoundary } from '../ui/error-boundary';
import { when } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { onDemand } from '../ui/on-demand';
import { Problem } from '../ui/problem';
import { Bars } from './renderers/bars';
import { Diff } from './renderers/diff';
import { Document } from './renderers/document';
import { Envelope } from './renderers/envelope';
import { OpenedFile } from './renderers/file';
import { Picture } from './renderers/image';
import { KeyValue } from './renderers/keyvalue';
import { Waiting } from './renderers/parts';
import { Preview } from './renderers/preview';
import { Structured } from './renderers/structured';
import { Table } from './renderers/table';
import { Terminal } from './renderers/terminal';
import { Tiles } from './renderers/tiles';

type Drawing = Schemas['DrawingDto'];
type Renderer = (props: Drawing & { map: never }) => ReactNode;

const RENDERERS: Record<string, Renderer> = {
  timeseries: onDemand(() => import('./renderers/timeseries'), 'Timeseries'),
  table: Table,
  bars: Bars,
  keyvalue: KeyValue,
  tiles: Tiles,
  document: Document,
  diff: Diff,
  terminal: Terminal,
  image: Picture,
  preview: Preview,
  envelope: Envelope,
  file: OpenedFile,
};

export function DrawingPanel({
  conversationId,
  callId,
}: {
  conversationId: string;
  callId: string;
}): ReactNode {
  // A result never changes, but its view does when its plugin is updated.
  const query = useRead(['views', 'drawing', callId], () =>
    api.GET('/api/conversations/{id}/canvas/{callId}', { params: { path: { id: conversationId, callId } } }),
  );
  return <Loaded query={query}>{(drawing) => <Drawn drawing={drawing} />}</Loaded>;
}

function Drawn({ drawing }: { drawing: Drawing }): ReactNode {
  const { title, tool, plugin, subject, renderer, finishedAt } = drawing;
  const Renderer = lookUp(RENDERERS, renderer) ?? Structured;
  const facts = [plugin && tool, subject, finishedAt && when(finishedAt)];
  const fallback = (): ReactNode => (
    <>
      <Problem error={{ message: 'This result could not be drawn. Here is what it holds.' }} />
      <Structured data={drawing.data} />
    </>
  );
  return (
    <>
      <header>
        <Title order={2} fz="lg" dir="auto">
          {title}
        </Title>
        <Text size="xs" c="dimmed" lineClamp={2} mt={2}>
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </header>
      <ErrorBoundary resetBy={drawing} fallback={fallback}>
        <Suspense fallback={<Waiting />}>
          {/* The server has checked the map against its renderer. */}
          <Renderer {...drawing} map={drawing.map as never} />
        </Suspense>
      </ErrorBoundary>
    </>
  );
}
