import { Anchor, Breadcrumbs, Title } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  steps: string[];
  /** With the index of the step to go back to. */
  onGo: (index: number) => void;
}

/** The row that was pressed to get here is gone, and the focus would be lost with it. */
function takeLostFocus(heading: HTMLElement | null): void {
  if (document.activeElement === document.body) heading?.focus({ preventScroll: true });
}

export function Trail({ steps, onGo }: Props): ReactNode {
  return (
    <Breadcrumbs separator={<ChevronRight size={14} />} separatorMargin={4} style={{ rowGap: 8 }} miw={0}>
      {steps.slice(0, -1).map((step, index) => (
        <Anchor key={index} component="button" maw="100%" truncate onClick={() => onGo(index)}>
          {step}
        </Anchor>
      ))}
      <Title
        key={steps.join('/')}
        ref={steps.length > 1 ? takeLostFocus : undefined}
        order={2}
        tabIndex={-1}
        lh={1.35}
        style={{ whiteSpace: 'normal', outline: 'none' }}
      >
        {steps.at(-1)}
      </Title>
    </Breadcrumbs>
  );
}
