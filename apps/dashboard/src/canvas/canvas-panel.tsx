import { Box, Tabs } from '@mantine/core';
import { FolderOpen, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '../ui/icon-button';
import { Problem } from '../ui/problem';
import type { CanvasProps } from './canvas-frame';
import classes from './canvas.module.css';
import { DrawingPanel } from './drawing-panel';
import { FilesTab } from './files-tab';
import { RendererIcon } from './renderer-icon';
import { FILES_TAB } from './use-canvas';

export function CanvasPanel({ canvas, conversationId, agentId }: CanvasProps): ReactNode {
  const { query, selectedId, openings, select, close } = canvas;
  const listed = query.data?.tabs ?? [];
  const isListed = selectedId === FILES_TAB || listed.some(({ id }) => id === selectedId);
  const tabs = isListed ? listed : [...listed, { id: selectedId, title: 'Result', renderer: 'structured' }];

  const selected = useRef<HTMLButtonElement>(null);
  const refOf = (id: string): typeof selected | undefined => (id === selectedId ? selected : undefined);
  useEffect(() => {
    selected.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [selectedId, tabs.length]);
  useEffect(() => {
    if (openings > 0) selected.current?.focus();
  }, [openings]);

  return (
    <Tabs
      variant="none"
      value={selectedId}
      onChange={(id) => select(id ?? FILES_TAB)}
      classNames={{ root: classes.tabs, list: classes.list, tab: classes.tab, tabLabel: classes.tabLabel }}
    >
      <div className={classes.bar}>
        <Tabs.List aria-label="Drawings and files">
          <Tabs.Tab value={FILES_TAB} ref={refOf(FILES_TAB)} leftSection={<FolderOpen size={15} />}>
            Files
          </Tabs.Tab>
          {tabs.map(({ id, title, renderer }) => (
            <Tabs.Tab key={id} value={id} ref={refOf(id)} leftSection={<RendererIcon renderer={renderer} />}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Box flex="none">
          <IconButton icon={X} label="Close the canvas" onClick={close} />
        </Box>
      </div>
      <Tabs.Panel key={selectedId} value={selectedId} className={classes.panel} tabIndex={0}>
        {!query.data && <Problem error={query.error} onRetry={query.refetch} />}
        {selectedId !== FILES_TAB && <DrawingPanel conversationId={conversationId} callId={selectedId} />}
        {selectedId === FILES_TAB && !query.isPending && (
          <FilesTab conversationId={conversationId} agentId={agentId} />
        )}
      </Tabs.Panel>
    </Tabs>
  );
}
