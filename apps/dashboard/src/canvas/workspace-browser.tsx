import { Button, Group } from '@mantine/core';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Schemas } from '../api/client';
import { LeftOut, Nothing } from '../draw/nothing';
import { type PluginQuery, readingOf } from '../draw/plugin-query';
import { inUnit } from '../draw/units';
import { asNumber, at, rowsAt, textAt } from '../draw/values';
import { FileEntry } from '../files/file-entry';
import { FilePreview } from '../files/file-preview';
import { fileSize } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Rows } from '../ui/rows';
import { Trail } from './trail';

const MAX_ENTRIES = 500;

interface Props {
  queries: Schemas['WorkspaceDto'];
  agentId: string;
  name: string;
}

/** The folder that a plugin keeps for an agent, read through the plugin's own queries. */
export function WorkspaceBrowser({ queries, agentId, name }: Props): ReactNode {
  const [{ steps, isFile }, setPlace] = useState({ steps: [] as string[], isFile: false });
  const params = { agentId, path: steps.join('/') };
  const asked = (query: string): PluginQuery => ({ plugin: queries.plugin, query, params });
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Trail
          steps={[name, ...steps]}
          onGo={(index) => setPlace({ steps: steps.slice(0, index), isFile: false })}
        />
        {!isFile && (
          <Button
            component="a"
            href={urlOf(asked(queries.archive))}
            download
            variant="default"
            size="xs"
            flex="none"
            leftSection={<Download size={14} />}
          >
            Download all
          </Button>
        )}
      </Group>
      {isFile ? (
        <WorkspaceFile
          name={steps.at(-1) ?? ''}
          stat={asked(queries.stat)}
          url={urlOf(asked(queries.read))}
        />
      ) : (
        <Folder
          list={asked(queries.list)}
          onOpen={(entry) => setPlace({ steps: [...steps, textAt(entry, 'name')], isFile: !isFolder(entry) })}
        />
      )}
    </>
  );
}

function urlOf({ plugin, query, params }: PluginQuery): string {
  return `/api/pages/${plugin}/${query}?${new URLSearchParams(params).toString()}`;
}

/** Not kept once out of view, since it may be sensitive. */
function useAnswer(asked: PluginQuery): UseQueryResult {
  return useQuery({ ...readingOf(asked), gcTime: 0 });
}

function isFolder(entry: unknown): boolean {
  return at(entry, 'kind') === 'folder';
}

function factsOf(entry: unknown): string[] {
  const size = asNumber(at(entry, 'size'));
  const modifiedAt = textAt(entry, 'modifiedAt');
  return [size === undefined ? '' : fileSize(size), modifiedAt && inUnit(modifiedAt, 'date')].filter(Boolean);
}

function Folder({ list, onOpen }: { list: PluginQuery; onOpen: (entry: unknown) => void }): ReactNode {
  return (
    <Loaded query={useAnswer(list)}>
      {(answer) => {
        const named = rowsAt(answer, 'entries').filter((entry) => textAt(entry, 'name') !== '');
        const entries = [...named.filter(isFolder), ...named.filter((entry) => !isFolder(entry))];
        if (entries.length === 0) return <Nothing>This folder is empty.</Nothing>;
        return (
          <>
            <Rows>
              {entries.slice(0, MAX_ENTRIES).map((entry, index) => (
                <FileEntry
                  key={index}
                  name={textAt(entry, 'name')}
                  isFolder={isFolder(entry)}
                  facts={factsOf(entry)}
                  onOpen={() => onOpen(entry)}
                />
              ))}
            </Rows>
            <LeftOut count={entries.length - MAX_ENTRIES} />
          </>
        );
      }}
    </Loaded>
  );
}

function WorkspaceFile({ name, stat, url }: { name: string; stat: PluginQuery; url: string }): ReactNode {
  return (
    <Loaded query={useAnswer(stat)}>
      {(answer) => (
        <FilePreview
          key={textAt(answer, 'modifiedAt')}
          name={name}
          mime={textAt(answer, 'mime')}
          url={url}
          facts={factsOf(answer)}
        />
      )}
    </Loaded>
  );
}
