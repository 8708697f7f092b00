import { Card, Group, Skeleton, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { HomeBlock, HomeRow } from '#libs/plugin-sdk';
import type { Schemas } from '../api/client';
import { FigureList } from '../draw/figure-list';
import { Quiet } from '../draw/quiet';
import { inkOf } from '../draw/tones';
import classes from './blocks.module.css';
import { MaskButton, Masked } from './masked';
import type { Reveal } from './use-home';

type Block = Schemas['BlockDto'];

export function Blocks({
  blocks,
  revealOf,
}: {
  blocks: Block[];
  revealOf: (id: string) => Reveal;
}): ReactNode {
  return (
    <div className={classes.blocks}>
      {blocks.map((block) => (
        <Card key={block.id} component="section" aria-label={block.title}>
          <Group gap="xs" wrap="nowrap" mb={4}>
            <Title order={2} flex={1} dir="auto">
              {block.title}
            </Title>
            <MaskButton title={block.title} reveal={revealOf(block.id)} />
          </Group>
          <Content block={block} reveal={revealOf(block.id)} />
        </Card>
      ))}
    </div>
  );
}

function Content({ block, reveal }: { block: Block; reveal: Reveal }): ReactNode {
  if (block.state === 'loading') return <Skeleton h={56} mt="xs" role="status" aria-label="Loading" />;
  if (block.state === 'failed') return <Quiet>The {block.plugin} plugin could not load this.</Quiet>;
  if (block.isSensitive && !(block.content && reveal.isOn))
    return <Masked title={block.title} reveal={reveal} />;
  const { note, stats, rowsTitle, rows } = block.content as HomeBlock;
  return (
    <>
      <Quiet>{note}</Quiet>
      <FigureList figures={stats} look="bare" />
      {rowsTitle && rows.length > 0 && (
        <Text size="xs" fw={600} c="dimmed" mt="md" dir="auto">
          {rowsTitle}
        </Text>
      )}
      {rows.length > 0 && (
        <ul className={classes.rows}>
          {rows.map((row, index) => (
            <Line key={index} row={row} />
          ))}
        </ul>
      )}
    </>
  );
}

function Line({ row: { title, sub, side, tone } }: { row: HomeRow }): ReactNode {
  return (
    <li>
      <div dir="auto">
        <Text size="sm">{title}</Text>
        <Quiet>{sub}</Quiet>
      </div>
      <Text size="sm" fw={550} flex="none" maw="45%" c={inkOf(tone)}>
        {side}
      </Text>
    </li>
  );
}
