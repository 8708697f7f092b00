import { Alert, Badge, Box, Button, Card, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { Bot, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Empty } from '../ui/empty';
import { counted } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { AgentAvatar } from './agent-avatar';
import { type Agent, useAgents } from './use-agents';

export function AgentsScreen(): ReactNode {
  const create = (
    <Button component={Link} href="/new-agent" leftSection={<Plus size={16} />}>
      New agent
    </Button>
  );
  return (
    <Screen
      title="Agents"
      description="Each has its own instructions, and only the tools that you grant it."
      action={create}
    >
      <Loaded query={useAgents()}>
        {(agents) =>
          agents.length === 0 ? (
            <Empty icon={Bot} title="No agents">
              Create one to start chatting.
            </Empty>
          ) : (
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              {agents.map((agent) => (
                <AgentCard key={agent.id} agent={agent} />
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
    </Screen>
  );
}

function AgentCard({ agent }: { agent: Agent }): ReactNode {
  const { id, name, state, settings, model, grantedTools } = agent;
  const problem = agent.problem ?? agent.modelProblem;
  return (
    <Card component="article" aria-label={name}>
      <Stack gap="sm" h="100%">
        <Group gap="sm" wrap="nowrap">
          <AgentAvatar id={id} size={42} />
          <Box flex={1}>
            <Title order={2}>{name}</Title>
            <Text size="xs" c="dimmed">
              {[model, counted(grantedTools.length, 'tool')].filter(Boolean).join(' · ')}
            </Text>
          </Box>
          {state === 'held-back' && <Badge color="yellow">Held back</Badge>}
          {state === 'ready' && settings?.default && <Badge>Default</Badge>}
        </Group>
        {settings && <Text size="sm">{settings.description}</Text>}
        {problem && (
          <Alert color="yellow" p="xs">
            {problem}
          </Alert>
        )}
        <Group gap="xs" mt="auto">
          {state === 'ready' && (
            <Button component={Link} href={`/new/${id}`} variant="light" size="xs">
              Chat
            </Button>
          )}
          <Button component={Link} href={`/agents/${encodeURIComponent(id)}`} variant="default" size="xs">
            Edit
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}
