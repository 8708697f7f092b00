import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ListItem, Pill } from '#libs/plugin-sdk';
import { TonePill } from '../../draw/pill';
import { isIsoDate } from '../../draw/times';
import { inkOf } from '../../draw/tones';
import { inUnit } from '../../draw/units';
import { lookUp, rowsAt, textAt, textOf, valueOf } from '../../draw/values';
import { Asset } from '../asset';
import { linkProps } from '../links';
import classes from './rows.module.css';

const MAX_IMAGES = 4;

/** A row opens by an address, or by a call. */
export type Opener = string | (() => void) | undefined;

interface Props {
  item: ListItem;
  row: unknown;
  opener: Opener;
  isOpen?: boolean;
}

export function ItemView({ item, row, opener, isOpen = false }: Props): ReactNode {
  const tag = textOf(row, item.tag);
  const sub = textOf(row, item.sub);
  const status = textOf(row, item.status?.text);
  const facts = (item.meta ?? []).map((ref) => factOf(textOf(row, ref))).filter(Boolean);
  const pills = [item.pill ?? [], item.pills ?? []].flat();
  const images = imagesOf(item, row);
  return (
    <div className={classes.item}>
      {item.logo && (
        <Asset asset={textOf(row, item.logo.asset)} label={textOf(row, item.logo.label)} size={34} />
      )}
      <div className={classes.words}>
        <Group gap="2px 8px">
          <ItemTitle opener={opener} isOpen={isOpen} text={textOf(row, item.title) || 'Untitled'} />
          {tag && (
            <Badge variant="default" size="sm" radius="sm">
              {tag}
            </Badge>
          )}
          {pills.map((pill, index) => (
            <PillView key={index} pill={pill} row={row} />
          ))}
        </Group>
        {sub && (
          <Text size="sm" c="dimmed" lineClamp={2} dir="auto">
            {sub}
          </Text>
        )}
        {(images.length > 0 || facts.length > 0 || status) && (
          <Group gap="2px 6px" mt={3} fz="xs" c="dimmed">
            {images.map((image, index) => (
              <Asset key={index} {...image} size={18} />
            ))}
            {facts.length > 0 && <span>{facts.join(' · ')}</span>}
            {status && (
              <Text span inherit fw={560} c={inkOf(valueOf(row, item.status?.tone))}>
                {status}
              </Text>
            )}
          </Group>
        )}
      </div>
    </div>
  );
}

function ItemTitle({ opener, isOpen, text }: { opener: Opener; isOpen: boolean; text: string }): ReactNode {
  const shared = {
    className: classes.title,
    dir: 'auto',
    'aria-current': isOpen || undefined,
    children: text,
  };
  if (typeof opener === 'string') return <a {...shared} {...linkProps(opener)} />;
  return opener ? <button type="button" {...shared} onClick={opener} /> : <span {...shared} />;
}

function PillView({ pill, row }: { pill: Pill; row: unknown }): ReactNode {
  const value = textOf(row, pill.value);
  if (!value) return null;
  return (
    <TonePill tone={lookUp(pill.tones, value) ?? valueOf(row, pill.tone)}>
      {lookUp(pill.labels, value) ?? value}
    </TonePill>
  );
}

/** A fact has no unit to declare, so a date is known by its form. */
function factOf(text: string): string {
  return isIsoDate(text) ? inUnit(text, 'date') : text;
}

function imagesOf({ images = [] }: ListItem, row: unknown): { asset: string; label: string }[] {
  if (Array.isArray(images)) {
    const fixed = images.map(({ asset, label }) => ({
      asset: textOf(row, asset),
      label: textOf(row, label),
    }));
    return fixed.filter(({ asset, label }) => asset || label);
  }
  return rowsAt(row, images.from)
    .slice(0, MAX_IMAGES)
    .map((image) => ({ asset: textAt(image, images.asset), label: textAt(image, images.label) }));
}
