import { Avatar } from '@mantine/core';
import type { ReactNode } from 'react';
import { assetUrl } from '../draw/ids';
import { usePage } from './page-context';

/** One of the plugin's pictures. The label's initial stands in for one that is missing. */
export function Asset({ asset, label, size }: { asset: string; label: string; size: number }): ReactNode {
  const [initial = ''] = label.toUpperCase();
  return (
    <Avatar
      src={assetUrl(usePage().plugin, asset)}
      alt={label}
      size={size}
      radius={Math.min(size / 4, 12)}
      imageProps={{ loading: 'lazy' }}
      styles={{ placeholder: { fontSize: size * 0.5 } }}
    >
      {initial}
    </Avatar>
  );
}
