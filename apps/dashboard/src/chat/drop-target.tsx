import { Portal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { Paperclip } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Empty } from '../ui/empty';
import classes from './chat.module.css';
import { MAX_ATTACHMENTS, MAX_FILE_MEBIBYTES } from './use-attachments';

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

/** Takes files that are dropped anywhere in the window, which the browser would otherwise leave to open them. */
export function DropTarget({ onDrop }: { onDrop: (files: File[]) => void }): ReactNode {
  // The pointer enters an element before it leaves the last, so a count tells when it has left them all.
  const [depth, setDepth] = useState(0);
  useWindowEvent('dragenter', (event) => hasFiles(event) && setDepth((count) => count + 1));
  useWindowEvent('dragleave', () => setDepth((count) => Math.max(count - 1, 0)));
  useWindowEvent('dragover', (event) => hasFiles(event) && event.preventDefault());
  useWindowEvent('drop', (event) => {
    setDepth(0);
    if (!hasFiles(event)) return;
    event.preventDefault();
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
  if (depth === 0) return null;
  return (
    <Portal>
      <div className={classes.dropTarget}>
        <Empty icon={Paperclip} title="Drop to attach">
          Up to {MAX_ATTACHMENTS} files, of {MAX_FILE_MEBIBYTES} MiB each.
        </Empty>
      </div>
    </Portal>
  );
}
