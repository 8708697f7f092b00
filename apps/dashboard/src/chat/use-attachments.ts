import { type Dispatch, type RefObject, type SetStateAction, useRef, useState } from 'react';
import { api, bytesOf } from '../api/client';
import { useAction } from '../api/queries';

export interface Attachments {
  ids: string[];
  setIds: Dispatch<SetStateAction<string[]>>;
  add: (files: File[]) => void;
  isUploading: boolean;
  /** A file input reports nothing when the same file is picked twice, unless it is reset in between. */
  resetPicker: RefObject<(() => void) | null>;
}

/** The images of the message being written. Each is uploaded as soon as it is picked. */
export function useAttachments(): Attachments {
  const [ids, setIds] = useState<string[]>([]);
  const [uploads, setUploads] = useState(0);
  const resetPicker = useRef<() => void>(null);
  const upload = useAction(
    (file: File) => api.POST('/api/files', bytesOf(file)),
    ({ id }) => setIds((earlier) => [...new Set([...earlier, id])]),
  );

  async function add(files: File[]): Promise<void> {
    resetPicker.current?.();
    setUploads((count) => count + 1);
    await Promise.allSettled(files.map((file) => upload.mutateAsync(file)));
    setUploads((count) => count - 1);
  }

  return { ids, setIds, add: (files) => void add(files), isUploading: uploads > 0, resetPicker };
}
