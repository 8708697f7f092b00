import { Button, Group, Image, Stack, Text } from '@mantine/core';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Disclosure } from '../ui/disclosure';
import { JsonValue } from '../ui/literal';
import classes from './chat.module.css';

/** The line with which the server tells the agent of a file. */
const LABEL = /^\[Attached: (.{1,255}) \(\S+, \d+ bytes, id ([\da-f-]{36}) in Files, .*\)\]$/;

interface Props {
  text: string;
  imageIds: string[];
  note?: string;
}

export function OwnerMessage({ text, imageIds, note }: Props): ReactNode {
  const { words, files, told } = partsOf(text);
  return (
    <Stack align="end" gap={6} my={6}>
      {imageIds.length + files.length > 0 && (
        <Group gap={6} justify="end" align="end" maw="100%">
          {imageIds.map((id) => (
            <a key={id} href={`/api/files/${id}`} target="_blank" rel="noreferrer">
              <Image src={`/api/files/${id}`} alt="An image you attached" h={140} maw={260} radius="md" />
            </a>
          ))}
          {files.map(({ id, name }) => (
            <Button
              key={id}
              component="a"
              href={`/api/files/${id}/view`}
              target="_blank"
              variant="default"
              fw={500}
              maw="100%"
              leftSection={<FileText size={16} />}
            >
              {name}
            </Button>
          ))}
        </Group>
      )}
      {words && (
        <div className={classes.bubble} dir="auto">
          {words}
        </div>
      )}
      {told && (
        <Disclosure label="What the agent was told of the files">
          <JsonValue value={told} />
        </Disclosure>
      )}
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </Stack>
  );
}

/** The labels stand together after the owner's words. What follows them is the files' own text. */
function partsOf(text: string): { words: string; files: { id: string; name: string }[]; told: string } {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => LABEL.test(line));
  if (first < 0) return { words: text, files: [], told: '' };
  const told = lines.slice(first);
  const end = told.findIndex((line) => !LABEL.test(line));
  const files = told.slice(0, end < 0 ? undefined : end).map((line) => {
    const [, name = '', id = ''] = LABEL.exec(line) ?? [];
    return { id, name };
  });
  return { words: lines.slice(0, first).join('\n').trimEnd(), files, told: told.join('\n') };
}
