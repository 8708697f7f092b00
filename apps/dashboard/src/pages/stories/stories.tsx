import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { StoriesComponent } from '#libs/plugin-sdk';
import { LeftOut } from '../../draw/nothing';
import { lookUp, rowsAt, textAt } from '../../draw/values';
import { CallMenu } from '../acts/call-menu';
import { Outcomes } from '../acts/outcomes';
import { useCalls } from '../acts/use-calls';
import { Answered } from '../answered';
import { type Drawn, usePage } from '../page-context';
import { type KeyedRow, keyedRows, layered } from '../refs';
import { SideSheet } from '../side-sheet';
import { useAnswer } from '../use-answer';
import { NoStories } from './no-stories';
import classes from './stories.module.css';
import { StoryCard } from './story-card';
import { StorySheet } from './story-sheet';
import { useWays } from './use-ways';

const MAX_STORIES = 100;

export function Stories({ component, data: around }: Drawn<StoriesComponent>): ReactNode {
  const { param = 'story', groups } = component;
  const { params, setParams } = usePage();
  const answer = useAnswer(component.query, around);
  const data = layered(around, answer.value);
  const calls = useCalls();
  const ways = useWays(component.ways ?? [], data, calls);
  const stories = keyedRows(rowsAt(answer.value, component.rows), 'id').filter(
    ({ key }) => !ways.hidden.has(key),
  );
  const open = stories.find(({ key }) => key === lookUp(params, param));

  const cardOf = (story: KeyedRow): ReactNode => (
    <StoryCard
      key={story.key}
      story={story.row}
      onOpen={() => setParams({ [param]: story.key }, { replace: false })}
    >
      <CallMenu
        title={textAt(story.row, 'title')}
        calls={calls}
        entries={ways.of(story)}
        onPick={ways.take}
      />
    </StoryCard>
  );
  const byGroup = Map.groupBy(stories.slice(0, MAX_STORIES), ({ row }) =>
    groups ? textAt(row, 'group.id') : '',
  );

  return (
    <Answered answer={answer} height={240}>
      {() => (
        <Stack gap="lg">
          <Outcomes calls={calls} />
          {stories.length === 0 && <NoStories component={component} data={data} />}
          {Array.from(byGroup, ([id, members]) => (
            <Stack key={id} gap="xs">
              {groups && id && (
                <GroupHead groups={groups} id={id} name={textAt(members[0]?.row, 'group.name') || id} />
              )}
              <div className={classes.cards}>{members.map(cardOf)}</div>
            </Stack>
          ))}
          <LeftOut count={stories.length - MAX_STORIES} />
          <SideSheet
            title={textAt(open?.row, 'kicker') || textAt(open?.row, 'group.name') || 'Story'}
            isOpen={open !== undefined}
            onClose={() => setParams({ [param]: undefined })}
          >
            {open && <StorySheet component={component} story={open.row} data={data} />}
          </SideSheet>
        </Stack>
      )}
    </Answered>
  );
}

interface GroupHeadProps {
  groups: NonNullable<StoriesComponent['groups']>;
  id: string;
  name: string;
}

function GroupHead({ groups: { param, label = 'See all' }, id, name }: GroupHeadProps): ReactNode {
  const { params, setParams, headingOrder } = usePage();
  return (
    <Group justify="space-between" wrap="nowrap" mih={26}>
      <Text fw={620} role="heading" aria-level={headingOrder}>
        {name}
      </Text>
      {lookUp(params, param) !== id && (
        <Button
          variant="subtle"
          size="compact-sm"
          flex="none"
          aria-label={`${label}: ${name}`}
          onClick={() => setParams({ [param]: id }, { replace: false })}
        >
          {label}
        </Button>
      )}
    </Group>
  );
}
