import { Alert, Anchor, Box, Button, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { Bot, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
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

export function NewChatScreen({ agentId }: { agentId?: string }): ReactNode {
  const query = useAgents();
  return (
    <Box className={classes.column} my="auto" pt="md" pb="12vh">
      <Loaded query={query}>
        {(agents) => {
          const ready = agents.filter(({ state }) => state === 'ready');
          const agent =
            ready.find(({ id }) => id === agentId) ??
            ready.find(({ settings }) => settings?.default) ??
            ready[0];
          return agent ? <Welcome agent={agent} ready={ready} /> : <NoAgent />;
        }}
      </Loaded>
    </Box>
  );
}

function Welcome({ agent, ready }: { agent: Agent; ready: Agent[] }): ReactNode {
  const [, navigate] = useLocation();
  const name = useProfile().data?.name;
  const open = ({ conversationId }: Schemas['AcceptedDto']): void => navigate(`/chat/${conversationId}`);
  const start = useAction(
    (text: string) => api.POST('/api/messages', { body: { agentId: agent.id, text } }),
    open,
  );
  return (
    <Stack gap="lg">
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
