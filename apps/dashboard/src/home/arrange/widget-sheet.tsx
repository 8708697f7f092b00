import { Button, Group, Input, SegmentedControl, Skeleton, Stack } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { modals } from '@mantine/modals';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { api, byId, type Schemas } from '../../api/client';
import { useRead, useSubmit, useTimedRead } from '../../api/queries';
import { useProfile } from '../../settings/use-profile';
import { Loaded } from '../../ui/loaded';
import { Problem } from '../../ui/problem';
import type { Surface, Widget } from '../use-home';
import { WidgetFrame } from '../widgets/widget-frame';
import classes from './arrange.module.css';
import { SettingField } from './setting-field';
import { SIZE_NAMES } from './sizes';

const TYPING_MS = 250;

type Draft = Pick<Schemas['PlacementDto'], 'size' | 'settings'>;

interface Props {
  surface: Surface;
  widget: Widget;
  isNew: boolean;
}

export function WidgetSheet({ surface, widget, isNew }: Props): ReactNode {
  const [draft, setDraft] = useState<Draft>({ size: widget.size, settings: widget.settings });
  const fields = useRead(['home', 'settings', widget.widget], () =>
    api.GET('/api/widgets/{id}/settings', byId(widget.widget)),
  );
  const placed = { params: { path: { surface, id: widget.id } } };
  const save = useSubmit(
    () =>
      isNew
        ? api.POST('/api/placements/{surface}', {
            params: { path: { surface } },
            body: { widget: widget.widget, ...draft },
          })
        : api.PATCH('/api/placements/{surface}/{id}', { ...placed, body: draft }),
    close,
  );
  const remove = useSubmit(() => api.DELETE('/api/placements/{surface}/{id}', placed), close);
  const set = (key: string, value: unknown): void =>
    setDraft({ ...draft, settings: { ...draft.settings, [key]: value } });
  // An action would reset the form's boxes to how they began, also when the save is refused.
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    save.mutate();
  }
  return (
    <form className={classes.sheet} onSubmit={submit}>
      <Preview widget={widget} draft={draft} />
      <Stack>
        {widget.sizes.length > 1 && (
          <Input.Wrapper label="Size" labelElement="div">
            <SegmentedControl
              aria-label="Size"
              fullWidth
              data={widget.sizes
                .toSorted()
                .toReversed()
                .map((size) => ({ value: size, label: SIZE_NAMES[size] }))}
              value={draft.size}
              onChange={(size) => setDraft({ ...draft, size })}
            />
          </Input.Wrapper>
        )}
        <Loaded query={fields}>
          {(all) =>
            all.map((field) => (
              <SettingField
                key={field.key}
                field={field}
                value={draft.settings[field.key] ?? field.default}
                onChange={(value) => set(field.key, value)}
              />
            ))
          }
        </Loaded>
        <Problem error={save.error ?? remove.error} />
        <Group gap="xs" mt="auto">
          {!isNew && (
            <Button variant="default" loading={remove.isPending} onClick={() => remove.mutate()}>
              Remove
            </Button>
          )}
          <Button type="submit" ml="auto" loading={save.isPending}>
            {isNew ? 'Add' : 'Save'}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

function Preview({ widget, draft }: { widget: Widget; draft: Draft }): ReactNode {
  const { data: profile } = useProfile();
  const [settled] = useDebouncedValue(draft, TYPING_MS);
  const [isOn, { toggle }] = useDisclosure();
  const body = { widget: widget.widget, ...settled, reveal: isOn };
  const { data, error } = useTimedRead(['home', 'preview', JSON.stringify(body)], () =>
    api.POST('/api/widgets/preview', { params: { query: { brief: true } }, body }),
  );
  const drawn = data?.widgets[0];
  return (
    <div className={classes.preview} role="group" aria-label="Preview">
      {drawn && profile && (
        <WidgetFrame widget={{ ...drawn, route: null }} taste={profile} reveal={{ isOn, toggle }} />
      )}
      {!drawn && !error && <Skeleton h={164} radius="lg" />}
      <Problem error={error} />
    </div>
  );
}

/** The gallery has done its job too. */
function close(): void {
  modals.close('widget');
  modals.close('gallery');
}
