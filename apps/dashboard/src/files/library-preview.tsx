import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { fileSize } from '../ui/format';
import { FilePreview } from './file-preview';
import { nameOf } from './file-types';

export function LibraryPreview({ file }: { file: Schemas['LibraryFileDto'] }): ReactNode {
  const { id, mime, sizeBytes, caption } = file;
  const facts = [fileSize(sizeBytes), caption ?? mime];
  return <FilePreview name={nameOf(file)} mime={mime} url={`/api/files/${id}/view`} facts={facts} />;
}
