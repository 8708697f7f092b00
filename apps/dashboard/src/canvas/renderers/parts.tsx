import { Skeleton, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Figure, Meta, ValueRef, ViewDescriptor } from '#libs/plugin-sdk';
import { FactList } from '../../draw/fact-list';
import { FigureList } from '../../draw/figure-list';
import { Nothing } from '../../draw/nothing';
import { inUnit } from '../../draw/units';
import { asText, textOf, valueOf } from '../../draw/values';
import literal from '../../ui/literal.module.css';

const MAX_INLINE_LENGTH = 80;

export type MapOf<Name> = Extract<ViewDescriptor, { renderer: Name }>['map'];

export interface ViewProps<Name> {
  map: MapOf<Name>;
  data: unknown;
}

export interface OwnedViewProps<Name> extends ViewProps<Name> {
  /** Whose view it is. Null for what an agent drew. */
  plugin: string | null;
}

/** For a result that does not have the shape that its view expects. */
export function Missing({ what, path }: { what: string; path: string | undefined }): ReactNode {
  return <Nothing>{`This result has no ${what} at “${path || '$'}”, where its view looks.`}</Nothing>;
}

export function Waiting(): ReactNode {
  return <Skeleton h={240} role="status" aria-label="Loading" />;
}

export function Subtitle({ data, title }: { data: unknown; title: ValueRef | undefined }): ReactNode {
  const text = textOf(data, title);
  if (!text) return null;
  return (
    <Title order={3} dir="auto">
      {text}
    </Title>
  );
}

/** An entry with no value is left out, and a long one gets a block of its own. */
export function Metadata({ data, entries = [] }: { data: unknown; entries?: Meta[] }): ReactNode {
  const given = entries.filter(({ value }) => asText(valueOf(data, value)) !== '');
  const facts = given.map(({ label, value, unit }) => {
    const text = inUnit(valueOf(data, value), unit);
    const isLong = text.length > MAX_INLINE_LENGTH || text.includes('\n');
    return { label, isLong, value: isLong ? <pre className={literal.literal}>{text.trimEnd()}</pre> : text };
  });
  return <FactList facts={facts} isPacked />;
}

export function figureText(data: unknown, { value, unit, currency }: Figure): string {
  return inUnit(valueOf(data, value), unit, valueOf(data, currency));
}

export function FigureCards({ data, figures = [] }: { data: unknown; figures?: Figure[] }): ReactNode {
  const written = figures.map((figure) => ({ ...figure, value: figureText(data, figure) }));
  return <FigureList figures={written} look="wells" />;
}
