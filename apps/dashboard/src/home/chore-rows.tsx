import { Bell, Bot, Lightbulb, Plug, ScrollText, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { Rows } from '../ui/rows';
import { LinkRow } from './link-row';

const LOOKS = {
  message: { icon: Bell, color: 'blue' },
  proposal: { icon: Lightbulb, color: 'blue' },
  setup: { icon: Wrench, color: 'orange' },
  plugin: { icon: Plug, color: 'red' },
  agent: { icon: Bot, color: 'red' },
  repair: { icon: Wrench, color: 'red' },
  skill: { icon: ScrollText, color: 'red' },
};

export function ChoreRows({ chores }: { chores: Schemas['ChoreDto'][] }): ReactNode {
  return (
    <Rows>
      {chores.map(({ kind, ...chore }, index) => (
        <LinkRow key={index} {...LOOKS[kind]} {...chore} />
      ))}
    </Rows>
  );
}
