import { Anchor, Badge, Box, Button, Group, Stack, Text, TextInput, Title, Tooltip } from '@mantine/core';
import { modals } from '@mantine/modals';
import { Columns3, PanelRightClose, PanelRightOpen, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgent } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import type { CanvasState } from '../canvas/use-canvas';
import { openGroupForm } from '../teams/group-form';
import { MemberAvatars } from '../teams/member-avatars';
import { askFirst } from '../ui/confirm';
import { IconButton } from '../ui/icon-button';
import classes from './chat.module.css';

interface Props {
  conversation: Schemas['ConversationDto'];
}

interface HeaderProps extends Props {
  group: Schemas['GroupDto'] | undefined;
  canvas: CanvasState;
}

export function ConversationHeader({ conversation, group, canvas }: HeaderProps): ReactNode {
  const { id, agentId, parentId, title, untrusted } = conversation;
  const [, navigate] = useLocation();
  const agent = useAgent(agentId);
  const remove = useAction(
    () => api.DELETE('/api/conversations/{id}', byId(id)),
    () => navigate('/new'),
  );
  const rename = (): void =>
    void modals.open({ title: 'Rename chat', children: <RenameForm conversation={conversation} /> });
  const askToDelete = (): void =>
    askFirst({
      title: 'Delete this chat?',
      consequence: group
        ? 'The group, its messages and its work units are deleted for good.'
        : 'Its messages are deleted for good. What the agent saved to memory stays.',
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  const facts = group
    ? [group.isArchived && 'Archived', group.members.map(({ name }) => name).join(', ')]
    : [agent?.name ?? agentId, agent?.model];

  return (
    <Group className={classes.header} gap="xs" wrap="nowrap">
      {group ? (
        <Box visibleFrom="xs">
          <MemberAvatars group={group} />
        </Box>
      ) : (
        <AgentAvatar id={agentId} size={32} />
      )}
      <Box flex={1} miw={0}>
        <Title order={1} fz="sm" lineClamp={1}>
          {title}
        </Title>
        <Text size="xs" c="dimmed" truncate>
          {facts.filter(Boolean).join(' · ')}
          {parentId && (
            <Anchor component={Link} href={`/chat/${parentId}`} inherit ml={8} underline="always">
              Who asked
            </Anchor>
          )}
        </Text>
      </Box>
      {untrusted.length > 0 && (
        <Tooltip
          label={`From ${untrusted.map(({ tool }) => tool).join(', ')}. Standing permissions do not apply here.`}
          multiline
          maw={280}
        >
          <Badge color="yellow">
            Untrusted
            <Text span inherit visibleFrom="xs">
              {' content'}
            </Text>
          </Badge>
        </Tooltip>
      )}
      <Group gap={0} wrap="nowrap">
        {group && (
          <IconButton icon={Columns3} label="See its work" onClick={() => navigate(`/work/in/${id}`)} />
        )}
        <IconButton
          icon={Pencil}
          label={group ? 'Edit the group' : 'Rename chat'}
          onClick={group ? () => openGroupForm({ group }) : rename}
        />
        <IconButton icon={Trash2} label="Delete chat" onClick={askToDelete} />
        <IconButton
          icon={canvas.isOpen ? PanelRightClose : PanelRightOpen}
          label={canvas.isOpen ? 'Hide the canvas' : 'Show the canvas and files'}
          onClick={canvas.isOpen ? canvas.close : () => canvas.open()}
        />
      </Group>
    </Group>
  );
}

function RenameForm({ conversation }: Props): ReactNode {
  const [title, setTitle] = useState(conversation.title);
  const rename = useSubmit(
    () => api.PATCH('/api/conversations/{id}', { ...byId(conversation.id), body: { title } }),
    () => modals.closeAll(),
  );
  return (
    <form action={() => rename.mutate()}>
      <Stack align="end">
        <TextInput
          w="100%"
          aria-label="Title"
          data-autofocus
          required
          maxLength={200}
          value={title}
          error={rename.error?.message}
          onChange={({ target }) => setTitle(target.value)}
        />
        <Button type="submit" loading={rename.isPending}>
          Rename
        </Button>
      </Stack>
    </form>
  );
}
