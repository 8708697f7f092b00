import { Box, CloseButton, Group, Image, Loader, Text, ThemeIcon } from '@mantine/core';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { fileSize } from '../ui/format';
import classes from './chat.module.css';
import type { Attachments } from './use-attachments';

const SIZE = 40;

export function AttachmentTray({ attachments }: { attachments: Attachments }): ReactNode {
  const { items, setItems, isUploading } = attachments;
  if (items.length === 0 && !isUploading) return null;
  return (
    <Group gap={6} p={4}>
      {items.map(({ id, name, size, isImage }) => (
        <div key={id} className={classes.attachment}>
          {isImage ? (
            <Image
              src={`/api/files/${id}`}
              alt="An image to send"
              w={SIZE}
              h={SIZE}
              radius="md"
              flex="none"
            />
          ) : (
            <ThemeIcon variant="light" size={SIZE}>
              <FileText size={18} />
            </ThemeIcon>
          )}
          <Box miw={0}>
            <Text size="xs" fw={560} truncate>
              {name}
            </Text>
            <Text size="xs" c="dimmed">
              {fileSize(size)}
            </Text>
          </Box>
          <CloseButton
            size="sm"
            aria-label={`Remove ${name}`}
            onClick={() => setItems(items.filter((other) => other.id !== id))}
          />
        </div>
      ))}
      {isUploading && <Loader size="sm" m="xs" role="status" aria-label="Uploading" />}
    </Group>
  );
}
