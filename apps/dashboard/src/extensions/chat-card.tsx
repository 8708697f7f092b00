import { Anchor, Button, Card, Group, Modal, Stack, Text, ThemeIcon } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { UntrustedWarning } from '../approvals/approval-card';
import { type ItemDetail, KINDS, PhaseBadge, useItem } from './item';
import { Review } from './review';

/** The item that a call made. A proposal's card stands under the call that wrote its latest revision. */
export function ChatCard({ id, revision }: { id: string; revision?: number }): ReactNode {
  const { data: item } = useItem(id);
  if (!item || item.draft?.revision !== revision) return null;
  const { label, Icon } = KINDS[item.kind];
  return (
    <Card component="article" aria-label={`${label} ${item.title}`}>
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap">
          <ThemeIcon variant="light" radius="xl">
            <Icon size={15} />
          </ThemeIcon>
          <Anchor
            component={Link}
            href={`/extensions/${id}`}
            fw={600}
            size="sm"
            c="inherit"
            flex={1}
            truncate
          >
            {item.title}
          </Anchor>
          <PhaseBadge item={item} />
        </Group>
        {item.draft && <Proposal item={item} draft={item.draft} />}
      </Stack>
    </Card>
  );
}

function Proposal({ item, draft }: { item: ItemDetail; draft: NonNullable<ItemDetail['draft']> }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  const isWaiting = item.phase === 'proposed';
  return (
    <>
      <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {item.detail}
      </Text>
      {isWaiting && <UntrustedWarning sources={item.untrusted} />}
      <Button variant={isWaiting ? 'filled' : 'default'} w="fit-content" onClick={open}>
        Read the code
      </Button>
      <Modal opened={isOpen} onClose={close} title={`Plugin ${item.title}`} size={820}>
        <Review item={item} draft={draft} onApplied={close} />
      </Modal>
    </>
  );
}
