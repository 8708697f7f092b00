import { Alert, Anchor, Button, Card, Group, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { LEARNING, ProposedSkill } from '../skills/proposed-skill';
import { Disclosure } from '../ui/disclosure';
import { when } from '../ui/format';
import { JsonValue, Verbatim } from '../ui/literal';
import { Problem } from '../ui/problem';

type Proposal = Schemas['ProposalDto'];
type Verb = 'keep' | 'discard' | 'take-back';

export function ProposalCard({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, payload, provenance, state } = proposal;
  const decide = useSubmit(
    (verb: Verb) =>
      verb === 'keep'
        ? api.POST('/api/proposals/{id}/keep', byId(id))
        : api.POST(`/api/proposals/{id}/${verb}`, { ...byId(id), body: {} }),
    ({ note }) => note && notifications.show({ title: payload.plugin, message: note }),
  );
  const button = (verb: Verb, label: string): ReactNode => (
    <Button
      size="xs"
      variant={verb === 'keep' ? 'filled' : 'default'}
      loading={decide.isPending && decide.variables === verb}
      onClick={() => decide.mutate(verb)}
    >
      {label}
    </Button>
  );
  const evidence = [...payload.verdicts, ...payload.sources];
  return (
    <Card component="article">
      <Stack gap="xs">
        <Text size="sm" dir="auto">
          {payload.why}
        </Text>
        {payload.plugin === LEARNING ? (
          <ProposedSkill params={payload.params} />
        ) : (
          <Verbatim text={ruleOf(payload)} />
        )}
        {proposal.untrusted && (
          <Alert color="yellow" p={8} icon={<Eye size={15} />}>
            Proposed with text from {provenance.sources.map(({ tool }) => tool).join(', ') || 'other people'}{' '}
            in view, which may have shaped it.
          </Alert>
        )}
        {evidence.length > 0 && (
          <Disclosure label="What it was learned from">
            <JsonValue value={evidence} />
          </Disclosure>
        )}
        <Problem error={decide.error} />
        <Group gap="xs">
          <Text size="xs" c="dimmed" flex="1 1 160px">
            {historyOf(proposal)}
            {provenance.runId && (
              <>
                {' · '}
                <Anchor component={Link} href={`/activity/${provenance.runId}`} inherit underline="always">
                  See the run
                </Anchor>
              </>
            )}
          </Text>
          {state === 'open' && button('discard', 'Discard')}
          {state === 'open' && button('keep', 'Keep')}
          {state === 'kept' && button('take-back', 'Take back')}
        </Group>
      </Stack>
    </Card>
  );
}

function ruleOf({ matcher, action, params }: Proposal['payload']): string {
  const lines = [`When  ${fieldsOf(matcher) || 'anything'}`, `Do    ${action}`];
  if (Object.keys(params).length > 0) lines.push(`With  ${fieldsOf(params)}`);
  return lines.join('\n');
}

function fieldsOf(fields: Record<string, unknown>): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');
}

function historyOf({ payload, state, createdAt, decidedAt, decidedBy, reason }: Proposal): string {
  if (!decidedAt) return `Proposed ${when(createdAt)}`;
  const decision = decidedBy === 'auto' ? `${payload.plugin} kept it itself` : `You ${state} it`;
  return `${decision} ${when(decidedAt)}${reason ? `: ${reason}` : ''}`;
}
