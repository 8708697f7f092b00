import { Alert, Anchor, Box, Button, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Bot, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { type Agent, useAgents } from '../agents/use-agents';
import { api, bodyOf, type Schemas } from '../api/client';
import { type Key, useAction } from '../api/queries';
import { useProfile } from '../settings/use-profile';
import { useHashSearch } from '../shell/location';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import classes from './chat.module.css';
import { Composer } from './composer';
import { carryUnsentTo } from './unsent';
import { preloadTranscript } from './use-transcript';

export function NewChatScreen({ agentId }: { agentId?: string }): ReactNode {
  const query = useAgents();
  const wantsLatest = new URLSearchParams(useHashSearch()).has('latest');
  return (
    <Box className={classes.column} my="auto" pt="md" pb="12vh">
      <Loaded query={query}>
        {(agents) => {
          const asked = agents.find(({ id }) => id === agentId);
          if (agentId && !asked) return <Unknown agentId={agentId} />;
          if (asked?.problem) return <HeldBack agent={asked} />;
          const ready = agents.filter(({ state }) => state === 'ready');
          const agent = asked ?? ready.find(({ settings }) => settings?.default) ?? ready[0];
          if (!agent) return <NoAgent />;
          return wantsLatest ? <Latest agentId={agent.id} /> : <Welcome agent={agent} ready={ready} />;
        }}
      </Loaded>
    </Box>
  );
}

/** Leads on to the agent's latest conversation, or to a new one when it has none. */
function Latest({ agentId }: { agentId: string }): ReactNode {
  const query = useQuery({
    queryKey: ['conversations', 'latest', agentId] satisfies Key,
    queryFn: () => bodyOf(api.GET('/api/conversations', { params: { query: { agentId, limit: 1 } } })),
    // An answer kept from an earlier visit would be followed before a fresh one came.
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ items: [latest] }) => <Redirect to={latest ? `/chat/${latest.id}` : `/new/${agentId}`} replace />}
    </Loaded>
  );
}

function Welcome({ agent, ready }: { agent: Agent; ready: Agent[] }): ReactNode {
  const [, navigate] = useLocation();
  const name = useProfile().data?.name;
  const page = useRef<HTMLDivElement>(null);
  const open = ({ conversationId }: Schemas['AcceptedDto']): void => {
    const enter = (): void => {
      // The owner has moved on meanwhile.
      if (!page.current) return;
      carryUnsentTo(conversationId);
      navigate(`/chat/${conversationId}`);
    };
    preloadTranscript(conversationId).then(enter, enter);
  };
  const start = useAction(
    (text: string) => api.POST('/api/messages', { body: { agentId: agent.id, text } }),
    open,
  );
  return (
    <Stack gap="lg" ref={page}>
      <Stack align="center" gap={8} ta="center">
        <AgentAvatar id={agent.id} size={56} />
        <Title order={1} fz={28} mt={4}>
          {name ? `What can I do for you, ${name}?` : 'What can I do for you?'}
        </Title>
        <Text c="dimmed" maw={520}>
          {agent.settings?.intro ?? agent.settings?.description}
        </Text>
      </Stack>
      {agent.modelProblem && (
        <Alert color="yellow" icon={<TriangleAlert size={16} />}>
          {agent.modelProblem}{' '}
          <Anchor component={Link} href="/settings/accounts" inherit c="inherit" underline="always">
            Open accounts
          </Anchor>
        </Alert>
      )}
      <Composer agentId={agent.id} placeholder={`Message ${agent.name}`} onSent={open}>
        {ready.length > 1 && (
          <NativeSelect
            aria-label="Agent"
            size="xs"
            variant="filled"
            radius="xl"
            w="fit-content"
            data={ready.map((other) => ({ value: other.id, label: other.name }))}
            value={agent.id}
            onChange={({ target }) => navigate(`/new/${target.value}`, { replace: true })}
          />
        )}
      </Composer>
      <Group justify="center" gap="xs">
        {agent.settings?.starters?.map((text) => (
          <Button
            key={text}
            variant="default"
            radius="xl"
            size="xs"
            fw={450}
            disabled={start.isPending}
            onClick={() => start.mutate(text)}
          >
            {text}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}

function HeldBack({ agent }: { agent: Agent }): ReactNode {
  return (
    <Empty icon={Bot} title={`${agent.name} is held back`}>
      {agent.problem}
    </Empty>
  );
}

function Unknown({ agentId }: { agentId: string }): ReactNode {
  return (
    <Empty icon={Bot} title="This agent does not exist">
      No agent has the id {agentId}. Yours are under <AgentsLink />.
    </Empty>
  );
}

function NoAgent(): ReactNode {
  return (
    <Empty icon={Bot} title="No agent is ready">
      Create one, or mend one that is held back, under <AgentsLink />.
    </Empty>
  );
}

function AgentsLink(): ReactNode {
  return (
    <Anchor component={Link} href="/agents" inherit underline="always">
      Agents
    </Anchor>
  );
}
