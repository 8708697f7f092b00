import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { usePageEntries } from '../draw/page-entries';
import { Loaded } from '../ui/loaded';
import { Sheet } from '../ui/screen';
import { MissingPage } from './missing-page';
import { PluginPage } from './plugin-page';

export function RailPage({ plugin, page, item }: { plugin: string; page: string; item?: string }): ReactNode {
  return (
    <Sheet isWide>
      <Loaded query={usePageEntries()}>
        {(entries) => {
          const entry = entries.find((other) => other.plugin === plugin && other.id === page);
          if (!entry) return <MissingPage plugin={plugin} />;
          if (entry.place === 'settings') return <Redirect to={entry.route} replace />;
          return <PluginPage entry={entry} hasItem={item !== undefined} />;
        }}
      </Loaded>
    </Sheet>
  );
}
