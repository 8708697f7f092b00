import { UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TileMap } from '#libs/plugin-sdk';
import { Glyph } from './glyph';
import classes from './tile.module.css';
import { inkOf } from './tones';
import { textAt, valueOf } from './values';

export const MAX_TILES = 200;

interface Props {
  item: unknown;
  map: TileMap;
  tone?: unknown;
  isSelected?: boolean;
  onSelect?: () => void;
}

/** One small card, which fills the cell that its caller gives it. */
export function Tile({ item, map, tone, isSelected = false, onSelect }: Props): ReactNode {
  const color = inkOf(tone);
  const lines = (map.lines ?? []).map((path) => textAt(item, path)).filter(Boolean);
  const content = (
    <>
      <span className={classes.label}>{textAt(item, map.label)}</span>
      <span className={classes.glyph} style={{ color }}>
        <Glyph name={valueOf(item, map.icon)} size={26} />
      </span>
      <span className={classes.value} style={{ color }}>
        {textAt(item, map.value)}
      </span>
      {lines.map((line, index) => (
        <span key={index} className={classes.line}>
          {line}
        </span>
      ))}
    </>
  );
  const shared = { className: classes.tile, 'data-selected': isSelected || undefined };
  if (!onSelect) return <div {...shared}>{content}</div>;
  return (
    <UnstyledButton {...shared} aria-pressed={isSelected} onClick={onSelect}>
      {content}
    </UnstyledButton>
  );
}
