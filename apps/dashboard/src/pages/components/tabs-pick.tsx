import { Chip, Group, NativeSelect, SegmentedControl, Skeleton } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { TabsPick } from '#libs/plugin-sdk';
import { lookUp } from '../../draw/values';
import { Problem } from '../../ui/problem';
import { Mask } from '../answered';
import { useOptions } from '../fields/use-options';
import { usePage } from '../page-context';
import classes from '../page.module.css';
import { RouteButton } from '../route-button';
import { useChoice } from '../use-choice';

/** The letters of all its labels that a segment can show on a phone. */
const MAX_SEGMENT_LETTERS = 32;
const MAX_SEGMENTS = 5;

export function TabsPicker({ pick, data }: { pick: TabsPick; data: unknown }): ReactNode {
  const { param, label, add } = pick;
  const name = useId();
  const { asked, params } = usePage();
  const causes = (pick.optionsFrom?.dependsOn ?? []).map((cause) => [
    cause,
    lookUp(cause === param ? asked : params, cause),
  ]);
  const [options, answer] = useOptions(pick, data, {
    params: Object.fromEntries(causes),
    chooses: param,
    isSteady: true,
  });
  const [chosen, choose] = useChoice(param, answer.isLoading ? undefined : options.map(({ value }) => value));

  function control(): ReactNode {
    if (answer.isLoading) return <Skeleton w={160} h={34} role="status" aria-label="Loading" />;
    if (options.length < 2)
      return answer.value === undefined && <Problem error={answer.error} onRetry={answer.retry} />;
    if (pick.look === 'chips') {
      return (
        <Group gap={6} role="radiogroup" aria-label={label}>
          {options.map(({ value, label: word }) => (
            <Chip
              key={value}
              type="radio"
              name={name}
              variant="light"
              checked={value === chosen}
              onChange={() => choose(value)}
            >
              {word}
            </Chip>
          ))}
        </Group>
      );
    }
    const letters = options.map((option) => option.label).join('').length;
    if (letters > MAX_SEGMENT_LETTERS || options.length > MAX_SEGMENTS)
      return (
        <NativeSelect
          aria-label={label}
          data={options}
          value={chosen}
          onChange={({ target }) => choose(target.value)}
        />
      );
    return <SegmentedControl aria-label={label} data={options} value={chosen} onChange={choose} />;
  }

  return (
    <Group gap={6} className={classes.part}>
      <Mask answer={answer} />
      {control()}
      {add && (
        <RouteButton
          to={add.to}
          data={data}
          variant="subtle"
          size="compact-sm"
          radius="xl"
          leftSection={<Plus size={14} />}
        >
          {add.label}
        </RouteButton>
      )}
    </Group>
  );
}
