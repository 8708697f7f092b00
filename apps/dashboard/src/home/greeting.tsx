import { Group, Title } from '@mantine/core';
import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../api/client';
import { Glyph } from '../draw/glyph';
import { useLock } from '../lock/use-lock';
import classes from './home.module.css';
import { QuietButton } from './quiet-button';
import { longDay, useNow, wallClock } from './time';

interface Props {
  profile: Schemas['ProfileDto'];
  glances: Schemas['GlanceDto'][];
}

export function Greeting({ profile, glances }: Props): ReactNode {
  const now = useNow();
  const { lock } = useLock();
  const greeting = greetingAt(wallClock(now, profile.timezone).getUTCHours());
  return (
    <header>
      <Group justify="space-between" wrap="nowrap" align="start">
        <Title order={1} fz={{ base: 26, sm: 32 }} lts="-0.02em" lh={1.2}>
          {profile.name ? `${greeting}, ${profile.name}` : greeting}
        </Title>
        <QuietButton icon={LockKeyhole} onClick={lock}>
          Lock
        </QuietButton>
      </Group>
      <ul className={classes.glances} aria-label="Today">
        <li>{longDay(now, profile)}</li>
        {glances
          .filter(({ state }) => state === 'shown')
          .map(({ id, icon, text, route }) => (
            <li key={id} dir="auto">
              {icon && <Glyph name={icon} size={15} />}
              {route ? <Link href={route}>{text}</Link> : text}
            </li>
          ))}
      </ul>
    </header>
  );
}

function greetingAt(hour: number): string {
  if (hour >= 4 && hour < 12) return 'Good morning';
  return hour >= 12 && hour < 18 ? 'Good afternoon' : 'Good evening';
}
