import { Alert, Button, Group, Stack, Text, Timeline } from '@mantine/core';
import { Sparkles, User } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { Markdown } from '../chat/markdown';
import { RecordNote } from '../chat/record-note';
import { ToolStep } from '../chat/tool-step';
import { Figures } from '../ui/figures';
import { compact, dollars, duration, when } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { RunBadge } from './run-status';

type Run = Schemas['RunDto'];

export function TraceScreen({ id }: { id: string }): ReactNode {
  const query = useRead(['runs', id], () => api.GET('/api/runs/{id}/trace', byId(id)));
  const run = query.data?.run;
  return (
    <Screen
      title="Trace"
      back={{ href: '/activity', label: 'Activity' }}
      action={run && <Actions run={run} />}
    >
      <Loaded query={query}>{(trace) => <Trace {...trace} />}</Loaded>
    </Screen>
  );
}

function Actions({ run }: { run: Run }): ReactNode {
  const stop = useAction(() => api.POST('/api/runs/{id}/stop', byId(run.id)));
  return (
    <Group gap="xs">
      {!run.finishedAt && (
        <Button variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
          Stop
        </Button>
      )}
      <Button component={Link} href={`/chat/${run.conversationId}`} variant="default">
        Open chat
      </Button>
    </Group>
  );
}

function Trace({ run, steps }: Schemas['TraceDto']): ReactNode {
  const nameOf = useAgentName();
  return (
    <>
      <Group gap="xs">
        <RunBadge status={run.status} />
        <Text size="sm" c="dimmed">
          {nameOf(run.agentId)} · {when(run.createdAt)}
        </Text>
      </Group>
      <Figures figures={figuresOf(run)} />
      <Timeline bulletSize={26} lineWidth={2} mt="sm" active={steps.length}>
        <Timeline.Item
          title={run.parentRunId ? 'What it was told' : 'Your message'}
          bullet={<User size={14} />}
        >
          <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
            {run.input}
          </Text>
        </Timeline.Item>
        {steps.map((step, index) => (
          <Timeline.Item key={index} title={`Step ${index + 1}`} bullet={<Sparkles size={14} />}>
            <Step step={step} />
          </Timeline.Item>
        ))}
      </Timeline>
      {run.problem && <Alert color="yellow">{run.problem}</Alert>}
    </>
  );
}

function Step({ step }: { step: Schemas['StepDto'] }): ReactNode {
  const { inputTokens, cachedTokens, outputTokens, costUsd } = step.usage;
  const facts = [
    `${step.model} through ${step.account}`,
    duration(step.durationMs),
    `${compact(inputTokens)} tokens in (${compact(cachedTokens)} cached), ${compact(outputTokens)} out`,
    costUsd !== null && dollars(costUsd),
  ];
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        {facts.filter(Boolean).join(' · ')}
      </Text>
      {step.warnings.map((warning, index) => (
        <Alert key={index} color="yellow" p="xs">
          {warning}
        </Alert>
      ))}
      {step.text && <Markdown text={step.text} />}
      {step.toolCalls.map((call) => (
        <Fragment key={call.id}>
          <ToolStep call={call} />
          <RecordNote call={call} />
        </Fragment>
      ))}
    </Stack>
  );
}

function figuresOf({ createdAt, finishedAt, usage }: Run): Record<string, string> {
  return {
    Time: finishedAt ? duration(Date.parse(finishedAt) - Date.parse(createdAt)) : 'Not finished',
    'Tokens in': compact(usage?.inputTokens ?? 0),
    'Tokens out': compact(usage?.outputTokens ?? 0),
    Cost: usage?.costUsd === null ? 'Unpriced' : dollars(usage?.costUsd ?? 0),
  };
}
