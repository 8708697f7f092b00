import { Anchor, Image, Text, ThemeIcon } from '@mantine/core';
import { File, FileAudio, FileImage, FileText, MessageSquare, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { fileSize, when } from '../ui/format';
import { IconButton } from '../ui/icon-button';
import { Row } from '../ui/rows';
import { nameOf } from './file-types';

const ICONS = { image: FileImage, audio: FileAudio, document: FileText, other: File };
const THUMBNAIL = 40;

export function FileRow({ file }: { file: Schemas['LibraryFileDto'] }): ReactNode {
  const { id, kind, caption, conversationId, isViewable } = file;
  const [, navigate] = useLocation();
  const remove = useAction(() => api.DELETE('/api/files/{id}', byId(id)));
  const href = `/api/files/${id}`;
  const name = nameOf(file);
  const Icon = ICONS[kind];
  const askToDelete = (): void =>
    askFirst({
      title: 'Delete this file?',
      consequence: `${name} will be gone for good, also from any chat that shows it.`,
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  const icon = isViewable ? (
    <Image src={href} alt="" w={THUMBNAIL} h={THUMBNAIL} radius="md" loading="lazy" flex="none" />
  ) : (
    <ThemeIcon variant="light" color="gray" size={THUMBNAIL} radius="md">
      <Icon size={19} />
    </ThemeIcon>
  );
  const buttons = (
    <>
      {conversationId && (
        <IconButton
          icon={MessageSquare}
          label="Open its chat"
          onClick={() => navigate(`/chat/${conversationId}`)}
        />
      )}
      <IconButton icon={Trash2} label="Delete" onClick={askToDelete} />
    </>
  );
  const facts = [fileSize(file.sizeBytes), `${file.plugin ?? 'you'} saved it ${when(file.createdAt)}`];
  return (
    <Row icon={icon} facts={facts} end={buttons}>
      <Anchor href={href} target={isViewable ? '_blank' : undefined} size="sm" fw={550} dir="auto">
        {name}
      </Anchor>
      {caption && (
        <Text size="sm" dir="auto" lineClamp={3}>
          {caption}
        </Text>
      )}
    </Row>
  );
}
