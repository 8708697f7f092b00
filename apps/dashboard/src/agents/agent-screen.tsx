import { Alert, Button, SegmentedControl, Stack, Textarea } from '@mantine/core';
import { Trash2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useRead, useSubmit } from '../api/queries';
import { DelegatesSection } from '../teams/delegates-section';
import { askFirst } from '../ui/confirm';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Screen } from '../ui/screen';
import { AgentForm } from './agent-form';

const BACK = { href: '/agents', label: 'Agents' };

export function NewAgentScreen(): ReactNode {
  const [, navigate] = useLocation();
  const create = useSubmit(
    (body: Schemas['CreateAgentDto']) => api.POST('/api/agents', { body }),
    () => navigate(BACK.href),
  );
  return (
    <Screen title="New agent" back={BACK}>
      <AgentForm
        onSubmit={(values) => create.mutate(values)}
        error={create.error}
        isSaving={create.isPending}
      />
    </Screen>
  );
}

export function AgentScreen({ id }: { id: string }): ReactNode {
  const [, navigate] = useLocation();
  const leave = (): void => navigate(BACK.href);
  const query = useRead(['agents', id], () => api.GET('/api/agents/{id}', byId(id)));
  const remove = useAction(() => api.DELETE('/api/agents/{id}', byId(id)), leave);
  const name = query.data?.name ?? id;
  const askToDelete = (): void =>
    askFirst({
      title: `Delete ${name}?`,
      consequence: 'It stops answering. Its chats and what it saved to memory stay.',
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  const deleteButton = query.data && (
    <Button variant="default" leftSection={<Trash2 size={15} />} onClick={askToDelete}>
      Delete
    </Button>
  );
  return (
    <Screen title={name} back={BACK} action={deleteButton}>
      {/* An editor keeps the values that it opened with, so it must not open on a cached copy. */}
      <Loaded query={query}>
        {(agent) => query.isFetchedAfterMount && <Editors agent={agent} onSaved={leave} />}
      </Loaded>
      <DelegatesSection agentId={id} />
    </Screen>
  );
}

interface EditorProps {
  agent: Schemas['AgentDetailDto'];
  onSaved: () => void;
}

function Editors({ agent, onSaved }: EditorProps): ReactNode {
  const { id, settings, problem, disabledPlugins } = agent;
  const [view, setView] = useState(settings ? 'Form' : 'File');
  const update = useSubmit(
    (body: Schemas['UpdateAgentDto']) => api.PATCH('/api/agents/{id}', { ...byId(id), body }),
    onSaved,
  );
  return (
    <>
      {problem && (
        <Alert color="yellow" title="Held back" icon={<TriangleAlert size={18} />}>
          {problem}
        </Alert>
      )}
      {disabledPlugins.map((plugin) => (
        <Alert key={plugin} color="gray">
          The plugin {plugin} is disabled, so this agent does not have its tools.
        </Alert>
      ))}
      {settings && (
        <SegmentedControl
          aria-label="Editor"
          data={['Form', 'File']}
          value={view}
          onChange={setView}
          w={180}
        />
      )}
      {settings && (
        <div hidden={view !== 'Form'}>
          <AgentForm
            existing={{ ...settings, id }}
            onSubmit={(_values, changes) => update.mutate(changes)}
            error={update.error}
            isSaving={update.isPending}
          />
        </div>
      )}
      <div hidden={settings !== null && view !== 'File'}>
        <SourceForm agent={agent} onSaved={onSaved} />
      </div>
    </>
  );
}

function SourceForm({ agent, onSaved }: EditorProps): ReactNode {
  const [source, setSource] = useState(agent.source);
  const save = useSubmit(
    () => api.PUT('/api/agents/{id}/source', { ...byId(agent.id), body: { source } }),
    onSaved,
  );
  return (
    <Stack>
      <Textarea
        label={`agents/${agent.id}/agent.md`}
        autosize
        minRows={14}
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={source}
        onChange={({ target }) => setSource(target.value)}
      />
      <Problem error={save.error} />
      <Button w="fit-content" loading={save.isPending} onClick={() => save.mutate()}>
        Save file
      </Button>
    </Stack>
  );
}
