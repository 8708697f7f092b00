import { Anchor, Button, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { ApprovalById, UntrustedWarning } from '../approvals/approval-card';
import { Markdown } from '../chat/markdown';
import { when } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen, Section } from '../ui/screen';
import { askToCancel, CANCELLING } from './cancel-form';
import { CheckButton } from './check-button';
import { type ItemDetail, KINDS, partiesOf, PhaseBadge, PHASES, useItem } from './item';
import { Review } from './review';

const BACK = { href: '/extensions', label: 'Extensions' };
const OPEN_PHASES = new Set(['queued', 'running', 'proposed']);
const PLAIN = { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' } as const;

export function ItemScreen({ id }: { id: string }): ReactNode {
  const query = useItem(id);
  const { data: item } = query;
  const cancel = item && OPEN_PHASES.has(item.phase) && !item.draft && (
    <Button variant="default" onClick={() => askToCancel(item)}>
      {CANCELLING[item.kind].verb}
    </Button>
  );
  return (
    <Screen title={item ? headingOf(item) : 'Extensions'} back={BACK} action={cancel}>
      <Loaded query={query}>{(loaded) => <Details item={loaded} />}</Loaded>
    </Screen>
  );
}

/** A task's title is only the start of its text, which follows in full. */
function headingOf({ kind, title }: ItemDetail): string {
  if (kind === 'repair') return title;
  return kind === 'plugin' ? `Plugin ${title}` : `${KINDS[kind].label} task`;
}

function Details({ item }: { item: ItemDetail }): ReactNode {
  const { detail, report, draft, history } = item;
  const nameOf = useAgentName();
  return (
    <>
      <Group gap="xs">
        <PhaseBadge item={item} />
        <Text size="sm" c="dimmed">
          {[partiesOf(item, nameOf), when(item.createdAt)].filter(Boolean).join(' · ')}
        </Text>
      </Group>
      <Text dir="auto" style={PLAIN}>
        {detail}
      </Text>
      <Links item={item} />
      {draft ? <Review item={item} draft={draft} /> : <UntrustedWarning sources={item.untrusted} />}
      {item.actionIds.map((actionId) => (
        <ApprovalById key={actionId} id={actionId} />
      ))}
      <Fix item={item} />
      {report && (
        <Section title="Report">
          <Card>
            <Markdown text={report} />
          </Card>
        </Section>
      )}
      <Section title="History">
        <Rows>
          {history.map(({ phase, note, at }, index) => (
            <Row key={index} facts={[PHASES[phase].label, when(at)]}>
              <Text size="sm" style={PLAIN}>
                {note}
              </Text>
            </Row>
          ))}
        </Rows>
      </Section>
    </>
  );
}

function Links({ item: { phase, title, askedIn, conversationId, runId } }: { item: ItemDetail }): ReactNode {
  const links = [
    phase === 'live' && { href: `/settings/plugins/${title}`, label: 'Open the plugin' },
    askedIn && { href: `/chat/${askedIn}`, label: 'Open the chat it came from' },
    conversationId && { href: `/chat/${conversationId}`, label: "Open the agent's chat" },
    runId && { href: `/activity/${runId}`, label: 'See the trace' },
  ].flatMap((link) => link || []);
  if (links.length === 0) return null;
  return (
    <Group>
      {links.map(({ href, label }) => (
        <Anchor key={href} component={Link} href={href} size="sm">
          {label}
        </Anchor>
      ))}
    </Group>
  );
}

function Fix({ item: { phase, fix, route } }: { item: ItemDetail }): ReactNode {
  if (!fix || !route || phase === 'done') return null;
  return (
    <Section title="Fix">
      <Card>
        <Stack gap="sm">
          <Text size="sm" style={PLAIN}>
            {fix}
          </Text>
          <Group gap="xs">
            <Button component={Link} href={route}>
              Go there
            </Button>
            <CheckButton />
          </Group>
        </Stack>
      </Card>
    </Section>
  );
}
