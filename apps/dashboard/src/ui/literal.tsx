import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './literal.module.css';

/** Characters that draw nothing or reorder their neighbours, and so could disguise a command. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const INLINE_LENGTH = 24;

/** Text that a decision rests on: all of it, with nothing scrolled out of sight or invisible. */
export function Verbatim({ text }: { text: string }): ReactNode {
  const spelledOut = text.replace(UNSEEN, (character) => `‹U+${hexOf(character)}›`);
  return <pre className={classes.literal}>{spelledOut}</pre>;
}

function hexOf(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
}

/** Any JSON value. An object is laid out by field, so that a long text in it reads as text and not as escapes. */
export function JsonValue({ value }: { value: unknown }): ReactNode {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return <Block text={textOf(value)} />;
  const fields = Object.entries(value)
    .filter(([, field]) => field !== '' && field !== null)
    .map(([name, field]) => ({ name, text: textOf(field) }));
  const short = fields.filter(({ text }) => text.length <= INLINE_LENGTH && !text.includes('\n'));
  return (
    <Stack gap={6}>
      {fields
        .filter((field) => !short.includes(field))
        .map(({ name, text }) => (
          <div key={name}>
            <Text size="xs" c="dimmed" mb={2}>
              {name}
            </Text>
            <Block text={text} />
          </div>
        ))}
      <Group gap="2px 16px">
        {short.map(({ name, text }) => (
          <Text key={name} size="xs" c="dimmed">
            {name}{' '}
            <Text span inherit ff="monospace" c="var(--mantine-color-text)">
              {text}
            </Text>
          </Text>
        ))}
      </Group>
    </Stack>
  );
}

function Block({ text }: { text: string }): ReactNode {
  return (
    <pre className={classes.literal} data-scrolls tabIndex={0}>
      {text.trimEnd()}
    </pre>
  );
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 2);
}
