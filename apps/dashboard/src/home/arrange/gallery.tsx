import { Stack, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useTimedRead } from '../../api/queries';
import { useProfile } from '../../settings/use-profile';
import { Loaded } from '../../ui/loaded';
import type { Surface, Widget } from '../use-home';
import { WidgetFrame, WidgetGrid } from '../widgets/widget-frame';
import classes from './arrange.module.css';

interface Props {
  surface: Surface;
  onPick: (widget: Widget) => void;
}

export function Gallery({ surface, onPick }: Props): ReactNode {
  const { data: profile } = useProfile();
  const query = useTimedRead(['home', 'gallery'], () =>
    api.GET('/api/widgets', { params: { query: { brief: true } } }),
  );
  if (!profile) return null;
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        Pick one to set it up. A widget can be placed more than once, and plugins bring more.
      </Text>
      <Loaded query={query}>
        {({ widgets }) => (
          <WidgetGrid>
            {widgets
              .filter(({ isSensitive }) => surface === 'home' || !isSensitive)
              .map((widget) => (
                <div key={widget.id} className={classes.offer} data-size={widget.size}>
                  <WidgetFrame widget={{ ...widget, route: null }} taste={profile} />
                  <button type="button" aria-label={`Add ${widget.title}`} onClick={() => onPick(widget)}>
                    <Plus size={22} />
                  </button>
                </div>
              ))}
          </WidgetGrid>
        )}
      </Loaded>
    </Stack>
  );
}
