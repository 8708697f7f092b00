import { Box, Image, Text, ThemeIcon, UnstyledButton } from '@mantine/core';
import { ChevronRight, FileText, Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './files.module.css';

const SIZE = 36;

interface Props {
  name: string;
  facts: string[];
  thumbnail?: string;
  isFolder?: boolean;
  onOpen: () => void;
}

export function FileEntry({ name, facts, thumbnail, isFolder = false, onOpen }: Props): ReactNode {
  const Icon = isFolder ? Folder : FileText;
  return (
    <UnstyledButton className={classes.entry} onClick={onOpen}>
      {thumbnail ? (
        <Image src={thumbnail} alt="" w={SIZE} h={SIZE} radius="md" loading="lazy" flex="none" />
      ) : (
        <ThemeIcon component="span" variant="light" color={isFolder ? 'pine' : 'gray'} size={SIZE}>
          <Icon size={18} />
        </ThemeIcon>
      )}
      <Box component="span" flex={1} miw={0}>
        <Text span display="block" size="sm" fw={550} truncate>
          {name}
        </Text>
        <Text span display="block" size="xs" c="dimmed">
          {facts.join(' · ')}
        </Text>
      </Box>
      <ChevronRight size={15} color="var(--mantine-color-dimmed)" />
    </UnstyledButton>
  );
}
