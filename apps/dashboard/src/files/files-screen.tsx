import { Button, FileButton, Group, SegmentedControl, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { FolderOpen, Search, Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { api, bytesOf, type Schemas } from '../api/client';
import { useAction, usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { FileRow } from './file-row';

type Shown = 'all' | Schemas['LibraryFileDto']['kind'];

const KINDS: { value: Shown; label: string }[] = [
  { value: 'all', label: 'All' },
  { value: 'document', label: 'Documents' },
  { value: 'image', label: 'Images' },
  { value: 'audio', label: 'Audio' },
  { value: 'other', label: 'Other' },
];

export function FilesScreen(): ReactNode {
  const [typed, setTyped] = useState('');
  const [shown, setShown] = useState<Shown>('all');
  const [q] = useDebouncedValue(typed.trim(), 200);
  const kind = shown === 'all' ? undefined : shown;
  const query = usePages(['files', q, kind], (cursor) =>
    api.GET('/api/files', { params: { query: { q, kind, cursor } } }),
  );
  const empty = (
    <Empty icon={FolderOpen} title={q || kind ? 'Nothing matches' : 'No files yet'}>
      What you upload, what you send in a chat and what your plugins save are all kept here.
    </Empty>
  );
  return (
    <Screen title="Files" description="What you and your plugins have saved." action={<UploadButton />}>
      <Group gap="xs">
        <TextInput
          type="search"
          aria-label="Search files"
          placeholder="Search names and captions"
          flex="1 1 220px"
          maxLength={500}
          leftSection={<Search size={15} />}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <SegmentedControl aria-label="Kind" data={KINDS} value={shown} onChange={setShown} />
      </Group>
      <Paged query={query} empty={empty}>
        {(files) => (
          <Rows>
            {files.map((file) => (
              <FileRow key={file.id} file={file} />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}

function UploadButton(): ReactNode {
  const resetPicker = useRef<() => void>(null);
  const upload = useAction((file: File) =>
    api.POST('/api/files/library', {
      params: { query: { filename: file.name } },
      ...bytesOf(file),
    }),
  );
  const add = (files: File[]): void => {
    for (const file of files) upload.mutate(file);
    resetPicker.current?.();
  };
  return (
    <FileButton
      multiple
      onChange={add}
      resetRef={resetPicker}
      inputProps={{ 'aria-label': 'Files to upload' }}
    >
      {(props) => (
        <Button {...props} leftSection={<Upload size={16} />} loading={upload.isPending}>
          Upload
        </Button>
      )}
    </FileButton>
  );
}
