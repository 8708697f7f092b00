import type { ReactNode } from 'react';
import { api, byId } from '../../api/client';
import { useRead } from '../../api/queries';
import { textAt } from '../../draw/values';
import { LibraryPreview } from '../../files/library-preview';
import { Loaded } from '../../ui/loaded';

/** What `canvas.open` asked for. */
export function OpenedFile({ data }: { data: unknown }): ReactNode {
  const id = textAt(data, 'fileId');
  const query = useRead(['files', 'details', id], () => api.GET('/api/files/{id}/details', byId(id)));
  return <Loaded query={query}>{(file) => <LibraryPreview file={file} />}</Loaded>;
}
