import { Avatar } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePage } from './page-context';

const ASSET_KEY = /^[a-z0-9][a-z0-9._-]{0,95}$/;

export function assetUrl(plugin: string, key: string): string | undefined {
  return ASSET_KEY.test(key) ? `/api/plugin-assets/${plugin}/${key}` : undefined;
}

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
