import { Alert, Button, Card, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Schemas } from '../api/client';
import { UntrustedWarning } from '../approvals/approval-card';
import { CardClaims } from '../plugins/card-claims';
import { Faults } from '../plugins/faults';
import { Summary } from '../plugins/summary';
import { Verbatim } from '../ui/literal';
import { ApplyForm } from './apply-form';
import type { ItemDetail } from './item';

interface Props {
  item: ItemDetail;
  draft: Schemas['DraftDto'];
  onApplied?: () => void;
}

/** All of a proposed plugin, with the decision last. */
export function Review({ item, draft, onApplied }: Props): ReactNode {
  // A revision must not slip in under a reader who is on their way to Apply.
  const [shown, setShown] = useState(draft);
  const isOutdated = shown.revision !== draft.revision || shown.integrity !== draft.integrity;
  const { files, faults, offer } = shown;
  return (
    <Stack>
      <UntrustedWarning sources={item.untrusted} />
      {faults.length > 0 && <Faults faults={faults} isComplete />}
      {files.map(({ path, text }, index) => (
        <Stack key={index} component="section" aria-label={path} gap={4} style={{ overflowWrap: 'anywhere' }}>
          <Text size="sm" ff="monospace" fw={600}>
            {path}
          </Text>
          <Verbatim text={text} />
        </Stack>
      ))}
      {offer && (
        <Card component="article" aria-label={`Install ${item.title}`}>
          <Stack>
            <CardClaims card={offer.card} isTrusted={false} hasSummary />
            <Summary summary={offer.summary} />
          </Stack>
        </Card>
      )}
      {isOutdated ? (
        <Alert color="orange" title="It has changed since you opened it">
          <Button variant="default" size="xs" onClick={() => setShown(draft)}>
            Read the new revision
          </Button>
        </Alert>
      ) : (
        item.phase === 'proposed' && <ApplyForm item={item} draft={draft} onApplied={onApplied} />
      )}
    </Stack>
  );
}
