import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { Verbatim } from '../ui/literal';
import { HookOverview } from './hooks/overview';
import { Areas, Byline, Facts, Isolation, Notices, Part } from './parts';
import { Hosts } from './summary';

interface Props {
  card: Schemas['ProposedCardDto'];
  isTrusted: boolean;
  /** A summary follows, and lists the hosts. */
  hasSummary: boolean;
  children?: ReactNode;
}

/** What an install card says, without the decision. */
export function CardClaims({ card, isTrusted, hasSummary, children }: Props): ReactNode {
  const { packageName, version, integrity, claims, replaces } = card;
  return (
    <>
      <div>
        <Group gap="xs">
          <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
            {packageName} {version}
          </Text>
          {replaces && <Badge color="blue">Replaces {replaces}</Badge>}
        </Group>
        <Byline plugin={card} />
      </div>
      <Isolation confinement={isTrusted ? card.isolationIfTrusted : card.isolation} />
      {card.hooks && <HookOverview overview={card.hooks} />}
      <Areas plugin={card} />
      {card.hosts.length > 0 && !hasSummary && <Hosts hosts={card.hosts} />}
      {children}
      {claims && (
        <Part title={`In its own words (${claims.file})`}>
          <Verbatim text={claims.text} />
        </Part>
      )}
      <Facts
        facts={{
          Plugin: card.name ?? 'Named by its manifest, which is read when you approve',
          Format: card.format,
          From: card.source,
          Publisher: card.publisher,
          Dependencies: String(card.dependencies),
          Integrity: integrity,
          Files: card.treeHash,
        }}
      />
      <Notices color="yellow" lines={card.warnings} />
    </>
  );
}
