import { Stack, Title } from '@mantine/core';
import { Paperclip } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { usePages, useRead } from '../api/queries';
import { FileEntry } from '../files/file-entry';
import { nameOf } from '../files/file-types';
import { LibraryPreview } from '../files/library-preview';
import { Empty } from '../ui/empty';
import { fileSize, when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Rows } from '../ui/rows';
import { Trail } from './trail';
import { Workspace } from './workspace';

export function FilesTab({
  conversationId,
  agentId,
}: {
  conversationId: string;
  agentId: string;
}): ReactNode {
  const workspaces = useRead(['views', 'workspaces'], () => api.GET('/api/chat/workspaces'));
  return (
    <Stack gap="xl">
      <ChatFiles conversationId={conversationId} />
      <Problem error={workspaces.error} onRetry={workspaces.refetch} />
      {workspaces.data?.map((queries) => (
        <Workspace key={queries.plugin} queries={queries} agentId={agentId} />
      ))}
    </Stack>
  );
}

function ChatFiles({ conversationId }: { conversationId: string }): ReactNode {
  const [opened, setOpened] = useState<Schemas['LibraryFileDto']>();
  // Sending a file that the library already has changes only the transcript.
  const query = usePages(['transcript', conversationId, 'files'], (cursor) =>
    api.GET('/api/files', { params: { query: { conversationId, cursor } } }),
  );
  const empty = (
    <Empty icon={Paperclip} title="No files in this chat">
      Drop a file anywhere to attach it. What the agent’s tools save appears here too.
    </Empty>
  );
  return (
    <Stack component="section" aria-label="In this chat" gap="sm">
      {opened ? (
        <>
          <Trail steps={['In this chat', nameOf(opened)]} onGo={() => setOpened(undefined)} />
          <LibraryPreview file={opened} />
        </>
      ) : (
        <>
          <Title order={2}>In this chat</Title>
          <Paged query={query} empty={empty}>
            {(files) => (
              <Rows>
                {files.map((file) => (
                  <FileEntry
                    key={file.id}
                    name={nameOf(file)}
                    thumbnail={file.isViewable ? `/api/files/${file.id}` : undefined}
                    facts={[fileSize(file.sizeBytes), `from ${file.plugin ?? 'you'}`, when(file.createdAt)]}
                    onOpen={() => setOpened(file)}
                  />
                ))}
              </Rows>
            )}
          </Paged>
        </>
      )}
    </Stack>
  );
}
