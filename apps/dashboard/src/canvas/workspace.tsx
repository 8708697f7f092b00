import { Stack, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Schemas } from '../api/client';
import { MaskBar } from '../draw/mask-bar';
import { readingOf, usePluginPages } from '../draw/plugin-query';
import { at, textAt } from '../draw/values';
import { Problem } from '../ui/problem';
import { WorkspaceBrowser } from './workspace-browser';

interface Props {
  queries: Schemas['WorkspaceDto'];
  agentId: string;
}

/** A plugin's folder for the agent, if it keeps one. One sensitive query among its five masks all of it. */
export function Workspace({ queries, agentId }: Props): ReactNode {
  const { plugin, workspace, list, stat, read, archive } = queries;
  const [isShown, setShown] = useState(false);
  const declared = usePluginPages(plugin);
  const isSensitive = (query: string): boolean =>
    declared.data?.queries.some(({ name, sensitive }) => name === query && sensitive) ?? true;
  const mayAsk = isShown || !isSensitive(workspace);
  const folder = useQuery({
    ...readingOf({ plugin, query: workspace, params: { agentId } }),
    enabled: mayAsk,
    gcTime: 0,
  });
  if (!declared.data) return <Problem error={declared.error} onRetry={declared.refetch} />;

  const exists = mayAsk && at(folder.data, 'exists') === true;
  const name = (exists && textAt(folder.data, 'name')) || plugin;
  const problem = <Problem error={folder.error} onRetry={folder.refetch} />;
  if (!exists && !isSensitive(workspace)) return problem;
  const isPrivate = [workspace, list, stat, read, archive].some(isSensitive);
  const isMasked = isPrivate && !isShown;
  const contents = exists ? <WorkspaceBrowser queries={queries} agentId={agentId} name={name} /> : problem;
  return (
    <Stack component="section" aria-label={name} gap="sm">
      {isMasked && <Title order={2}>{name}</Title>}
      {isPrivate && <MaskBar isMasked={isMasked} onToggle={() => setShown(!isShown)} />}
      {!isMasked && contents}
    </Stack>
  );
}
