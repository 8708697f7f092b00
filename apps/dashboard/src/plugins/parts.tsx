import { Alert, Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import type { Schemas } from '../api/client';
import classes from './parts.module.css';
import type { Card } from './use-plugins';

const ISOLATION_COLORS = { 'built-in': 'gray', sandboxed: 'pine', restricted: 'orange', trusted: 'red' };

export function Part({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Stack gap={4} fz="sm" className={classes.part}>
      <Group gap="xs" fw={600}>
        {title}
      </Group>
      {children}
    </Stack>
  );
}

export function Byline({ plugin }: { plugin: Pick<Card, 'author' | 'description'> }): ReactNode {
  const { author, description } = plugin;
  return (
    <div className={classes.part}>
      <Text size="sm">{description}</Text>
      {author && (
        <Text size="xs" c="dimmed">
          by{' '}
          {author.url ? (
            <Anchor href={author.url} target="_blank" rel="noreferrer" inherit underline="always">
              {author.name}
            </Anchor>
          ) : (
            author.name
          )}
        </Text>
      )}
    </div>
  );
}

export function Isolation({ confinement }: { confinement: Schemas['ConfinementDto'] }): ReactNode {
  const { level, sentence } = confinement;
  const title = (
    <>
      Isolation <Badge color={ISOLATION_COLORS[level]}>{level}</Badge>
    </>
  );
  return <Part title={title}>{sentence}</Part>;
}

export function Areas({ plugin: { areas, hooks } }: { plugin: Pick<Card, 'areas' | 'hooks'> }): ReactNode {
  return (
    <Part title={hooks ? 'Beyond that and its own folder, it' : 'Beyond its own tables and folder, it'}>
      <ul className={classes.list}>
        {areas.length === 0 && <li>asks for nothing</li>}
        {areas.map(({ use, words, change }) => (
          <li key={use}>
            {change === 'dropped' ? <s>{words}</s> : words}{' '}
            {change === 'added' && <Badge color="orange">New</Badge>}
            {change === 'dropped' && <Badge color="gray">No longer</Badge>}
          </li>
        ))}
      </ul>
    </Part>
  );
}

/** Facts that are absent are left out. */
export function Facts({ facts }: { facts: Record<string, string | null | undefined> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

export function Notices({
  color,
  title,
  lines,
}: {
  color: string;
  title?: string;
  lines: string[];
}): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Alert color={color} py="xs">
      <Stack gap={4} style={{ overflowWrap: 'anywhere' }}>
        {title && <b>{title}</b>}
        {lines.map((line) => (
          <div key={line}>{line}</div>
        ))}
      </Stack>
    </Alert>
  );
}
