import { Alert, Anchor, Box, Button, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { Bot, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { type Agent, useAgents } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { useProfile } from '../settings/use-profile';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import classes from './chat.module.css';
import { Composer } from './composer';
import { carryUnsentTo } from './unsent';
import { preloadTranscript } from './use-transcript';

export function NewChatScreen({ agentId }: { agentId?: string }): ReactNode {
  const query = useAgents();
  return (
    <Box className={classes.column} my="auto" pt="md" pb="12vh">
      <Loaded query={query}>
        {(agents) => {
          const asked = agents.find(({ id }) => id === agentId);
          if (asked?.problem) return <HeldBack agent={asked} />;
          const ready = agents.filter(({ state }) => state === 'ready');
          const agent = asked ?? ready.find(({ settings }) => settings?.default) ?? ready[0];
          return agent ? <Welcome agent={agent} ready={ready} /> : <NoAgent />;
        }}
      </Loaded>
    </Box>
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

function NoAgent(): ReactNode {
  return (
    <Empty icon={Bot} title="No agent is ready">
      Create one, or mend one that is held back, under{' '}
      <Anchor component={Link} href="/agents" inherit underline="always">
        Agents
      </Anchor>
      .
    </Empty>
  );
}
