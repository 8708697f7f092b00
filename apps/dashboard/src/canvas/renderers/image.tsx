import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { textAt, textOf } from '../../draw/values';
import { PictureFrame } from '../../files/viewers';
import { Disclosure } from '../../ui/disclosure';
import { Missing, Subtitle, type ViewProps } from './parts';

const FILE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function Picture({ map, data }: ViewProps<'image'>): ReactNode {
  const id = textAt(data, map.src);
  if (!FILE_ID.test(id)) return <Missing what="id of a file" path={map.src} />;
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
