import { Anchor } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { counted } from '../ui/format';
import { Verbatim } from '../ui/literal';
import type { Approval } from './use-approvals';

const START = /^(?:.{0,200}\n){0,2}.{0,200}/u;

/** Whole, unless the tool asked for it to be folded. Then the card says how much is out of sight. */
export function Preview({ approval: { preview, isFolded } }: { approval: Approval }): ReactNode {
  const [isOpen, { open }] = useDisclosure();
  const start = isFolded && !isOpen ? (START.exec(preview)?.[0] ?? '') : preview;
  return (
    <>
      <Verbatim text={start} />
      {start.length < preview.length && (
        <Anchor component="button" size="sm" ta="start" onClick={open}>
          Show the other {counted(preview.length - start.length, 'character')}
        </Anchor>
      )}
    </>
  );
}
