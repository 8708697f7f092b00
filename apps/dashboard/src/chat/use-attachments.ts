import { useSessionStorage } from '@mantine/hooks';
import { type Dispatch, type RefObject, type SetStateAction, useRef, useState } from 'react';
import { api, bodyOf, bytesOf } from '../api/client';
import { PLAIN_IMAGE } from '../files/file-types';

const MEBIBYTE = 1024 * 1024;
const MAX_IMAGE_MEBIBYTES = 10;
export const MAX_FILE_MEBIBYTES = 25;
export const MAX_ATTACHMENTS = 8;

export interface Attachment {
  id: string;
  name: string;
  size: number;
  /** The model is shown it as a picture. */
  isImage: boolean;
}

export interface Attachments {
  items: Attachment[];
  setItems: Dispatch<SetStateAction<Attachment[]>>;
  add: (files: File[]) => void;
  isUploading: boolean;
  /** Why some of the files that were last added were left out. */
  problems: string[];
  clear: () => void;
  /** A file input reports nothing when the same file is picked twice, unless it is reset in between. */
  resetPicker: RefObject<(() => void) | null>;
}

/** The files of the message being written. Each is uploaded as soon as it is picked, and outlasts a reload as the text does. */
export function useAttachments(conversationId = 'new'): Attachments {
  const [items, setItems] = useSessionStorage<Attachment[]>({
    key: `unsent-files:${conversationId}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const [problems, setProblems] = useState<string[]>([]);
  const [uploads, setUploads] = useState(0);
  const resetPicker = useRef<() => void>(null);

  async function attach(file: File): Promise<void> {
    setUploads((count) => count + 1);
    try {
      const item = await upload(file);
      setItems((earlier) => (earlier.some(({ id }) => id === item.id) ? earlier : [...earlier, item]));
    } catch (error) {
      setProblems((earlier) => [...earlier, `${file.name} was not attached. ${(error as Error).message}`]);
    }
    setUploads((count) => count - 1);
  }

  function add(files: File[]): void {
    const room = Math.max(MAX_ATTACHMENTS - items.length - uploads, 0);
    setProblems(files.length > room ? [`A message can carry at most ${MAX_ATTACHMENTS} attachments.`] : []);
    for (const file of files.slice(0, room)) void attach(file);
    resetPicker.current?.();
  }

  function clear(): void {
    setItems([]);
    setProblems([]);
  }

  return { items, setItems, add, isUploading: uploads > 0, problems, clear, resetPicker };
}

/** A picture that is too large for a model goes as any other file. */
async function upload(file: File): Promise<Attachment> {
  const { name, size, type } = file;
  if (size > MAX_FILE_MEBIBYTES * MEBIBYTE)
    throw new Error(`It is larger than the limit of ${MAX_FILE_MEBIBYTES} MiB.`);
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error('It is a folder, or cannot be read.')));
  const isImage = PLAIN_IMAGE.test(type) && size <= MAX_IMAGE_MEBIBYTES * MEBIBYTE;
  const { id } = isImage
    ? await bodyOf(api.POST('/api/files', bytesOf(file)))
    : await bodyOf(
        api.POST('/api/files/library', { params: { query: { filename: name } }, ...bytesOf(file) }),
      );
  return { id, name, size, isImage };
}
