import { Group, Stack, Text, Title, type TitleOrder } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { type Page, PageContext, usePage } from './page-context';
import classes from './page.module.css';

interface Props {
  title?: string;
  note?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A title, a note and buttons, over components whose own titles are a level lower. */
export function Headed({ title, note, actions, children }: Props): ReactNode {
  const { headingOrder } = usePage();
  const isPage = headingOrder === 1;
  const order = Math.min(headingOrder, 6) as TitleOrder;
  const heading = (
    <Group gap="xs" className={classes.heading}>
      <div>
        {title && (
          <Title order={order} fz={order > 2 ? '0.94rem' : undefined} dir="auto">
            {title}
          </Title>
        )}
        {note && (
          <Text size="sm" c="dimmed">
            {note}
          </Text>
        )}
      </div>
      {actions}
    </Group>
  );
  return (
    <Stack gap={isPage ? 'lg' : 'sm'} className={classes.part}>
      {(title || note || actions) && heading}
      <Within headingOrder={headingOrder + (title ? 1 : 0)}>{children}</Within>
    </Stack>
  );
}

type Changes = Partial<Pick<Page, 'headingOrder' | 'close' | 'awaited' | 'params'>>;

/** The page as a part of it sees it. */
export function Within({ children, ...changes }: Changes & { children: ReactNode }): ReactNode {
  const page = usePage();
  const { headingOrder, close, awaited, params } = { ...page, ...changes };
  const inner = useMemo(
    () => ({ ...page, headingOrder, close, awaited, params }),
    [page, headingOrder, close, awaited, params],
  );
  return <PageContext value={inner}>{children}</PageContext>;
}
