import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { at, textAt } from '../../draw/values';
import { Asset } from '../asset';
import rows from '../rows/rows.module.css';
import classes from './stories.module.css';
import { factsOf, outletsOf } from './story-of';

const MAX_LOGOS = 3;

interface Props {
  story: unknown;
  onOpen: () => void;
  /** Its menu. */
  children: ReactNode;
}

export function StoryCard({ story, onOpen, children }: Props): ReactNode {
  const outlets = outletsOf(story);
  const others = outlets.length > 1 ? ` and ${outlets.length - 1} more` : '';
  const picture = textAt(story, 'image.key');
  return (
    <article className={classes.card} data-quiet={at(story, 'quiet') === true || undefined}>
      <Group gap={6} wrap="nowrap" mih={32}>
        {outlets.slice(0, MAX_LOGOS).map(({ name, logo }, index) => (
          <Asset key={index} asset={logo} label={name} size={20} />
        ))}
        <Text size="xs" c="dimmed" flex={1} truncate>
          {outlets[0]?.name}
          {others}
        </Text>
        <div className={rows.control}>{children}</div>
      </Group>
      <Group wrap="nowrap" align="start" gap="sm">
        <div className={rows.words}>
          <button type="button" className={`${rows.title} ${classes.title}`} dir="auto" onClick={onOpen}>
            {textAt(story, 'title') || 'Untitled'}
          </button>
          <Text size="sm" c="dimmed" lineClamp={3} mt={4} dir="auto">
            {textAt(story, 'lead') || textAt(story, 'summary')}
          </Text>
        </div>
        {picture && <Asset asset={picture} label={textAt(story, 'image.caption')} size={64} />}
      </Group>
      <Group gap="4px 8px" mt="auto" pt={4}>
        <StoryMark story={story} />
        <Text size="xs" c="dimmed">
          {factsOf(story)}
        </Text>
      </Group>
    </article>
  );
}

export function StoryMark({ story }: { story: unknown }): ReactNode {
  const text = textAt(story, 'mark.text');
  if (!text) return null;
  return (
    <Badge size="sm" fz={11} maw="100%" color={textAt(story, 'mark.kind') === 'new' ? 'blue' : 'gray'}>
      {text}
    </Badge>
  );
}
