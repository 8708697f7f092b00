import { Alert, Stack, Text } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../ui/format';
import type { Card } from './use-plugins';

interface Props {
  faults: Card['faults'];
  /** Whether its code has run, so that no more can turn up. */
  isComplete: boolean;
  subject?: string;
  verb?: string;
}

export function Faults({ faults, isComplete, subject = 'It', verb = 'installed' }: Props): ReactNode {
  const title = `${subject} cannot be ${verb}: ${counted(faults.length, 'fault')}${isComplete ? '' : ' so far'}`;
  return (
    <Alert color="red" icon={<CircleAlert size={18} />} title={title}>
      <Stack component="ul" gap="sm" m={0} p={0} style={{ listStyle: 'none', overflowWrap: 'anywhere' }}>
        {faults.map(({ file, line, problem, fix }, index) => (
          <li key={index}>
            <Text size="sm" ff="monospace" fw={600}>
              {line ? `${file}:${line}` : file}
            </Text>
            <div>{problem}</div>
            <div>
              <b>Fix:</b> {fix}
            </div>
          </li>
        ))}
      </Stack>
    </Alert>
  );
}
