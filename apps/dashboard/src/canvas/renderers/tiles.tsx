import { Anchor, Card, Group, Text, ThemeIcon } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Glyph } from '../../draw/glyph';
import { LeftOut, Nothing } from '../../draw/nothing';
import { usePageEntries } from '../../draw/page-entries';
import { MAX_TILES, Tile } from '../../draw/tile';
import { at, textAt } from '../../draw/values';
import { type MapOf, Missing, type OwnedViewProps } from './parts';
import classes from './renderers.module.css';

export function Tiles({ map, data, plugin }: OwnedViewProps<'tiles'>): ReactNode {
  const sentence = textAt(data, map.notice?.text);
  if (map.notice && sentence) return <Notice notice={map.notice} sentence={sentence} plugin={plugin} />;
  const items = at(data, map.items);
  if (!Array.isArray(items)) return <Missing what="list of items" path={map.items} />;
  if (items.length === 0) return <Nothing>{map.empty ?? 'There is nothing to show.'}</Nothing>;
  return (
    <>
      <div className={classes.tiles}>
        {items.slice(0, MAX_TILES).map((item: unknown, index) => (
          <Tile key={index} item={item} map={map} tone={at(item, map.tone)} />
        ))}
      </div>
      <LeftOut count={items.length - MAX_TILES} />
    </>
  );
}

interface NoticeProps {
  notice: NonNullable<MapOf<'tiles'>['notice']>;
  sentence: string;
  plugin: string | null;
}

function Notice({ notice, sentence, plugin }: NoticeProps): ReactNode {
  const page = usePageEntries().data?.find(
    (entry) => entry.plugin === plugin && entry.id === notice.link?.page,
  );
  return (
    <Card>
      <Group wrap="nowrap">
        <ThemeIcon variant="light" size={40} radius="xl">
          <Glyph name={notice.icon ?? 'bell'} size={20} />
        </ThemeIcon>
        <div>
          <Text size="sm">{sentence}</Text>
          {page && (
            <Anchor component={Link} href={page.route} size="sm" fw={560}>
              Open {page.title}
            </Anchor>
          )}
        </div>
      </Group>
    </Card>
  );
}
