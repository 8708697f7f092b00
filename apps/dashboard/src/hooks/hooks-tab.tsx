import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Section } from '../ui/screen';
import { Modes } from './modes';
import { SuiteRun } from './suite-run';

export function HooksTab(): ReactNode {
  return (
    <Stack>
      <Section
        title="Test suite"
        description="Runs each hook once on sample input. Steward's own suite shows whether hooks work on this machine."
      >
        <SuiteRun />
      </Section>
      <Section
        title="Conversation modes"
        description="Each of your messages is sorted into a mode by its words. Modes take effect once you add words to one, or install a hook that acts on them."
      >
        <Modes />
      </Section>
    </Stack>
  );
}
