import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isUuid } from '../../draw/ids';
import { textAt, textOf } from '../../draw/values';
import { PictureFrame } from '../../files/viewers';
import { Disclosure } from '../../ui/disclosure';
import { Missing, Subtitle, type ViewProps } from './parts';

export function Picture({ map, data }: ViewProps<'image'>): ReactNode {
  const id = textAt(data, map.src);
  if (!isUuid(id)) return <Missing what="id of a file" path={map.src} />;
  const caption = textOf(data, map.caption);
  const label = textOf(data, map.captionLabel);
  const words = (
    <Text size="sm" c="dimmed" dir="auto">
      {caption}
    </Text>
  );
  return (
    <>
      <Subtitle data={data} title={map.title} />
      <PictureFrame url={`/api/files/${id}`} name={textOf(data, map.title) || 'The image'} />
      {caption && (label ? <Disclosure label={label}>{words}</Disclosure> : words)}
    </>
  );
}
