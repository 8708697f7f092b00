import { Button, Stack, Text } from '@mantine/core';
import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { CornerButton } from './corner-button';
import type { Reveal } from './use-home';

interface Props {
  title: string;
  reveal: Reveal | undefined;
}

/** In place of something sensitive. */
export function Masked({ title, reveal }: Props): ReactNode {
  return (
    <Stack flex={1} gap="xs" align="start" justify="space-between">
      <Text fz={28} lh={1.2} lts={3} c="dimmed" aria-hidden>
        ••••
      </Text>
      {reveal ? (
        <Button
          variant="default"
          size="xs"
          aria-label={`Show ${title}`}
          leftSection={<Eye size={14} />}
          onClick={reveal.toggle}
        >
          Show
        </Button>
      ) : (
        <Text size="xs" c="dimmed">
          Hidden until you ask.
        </Text>
      )}
    </Stack>
  );
}

export function MaskButton({ title, reveal }: Props): ReactNode {
  return reveal?.isOn && <CornerButton icon={EyeOff} label={`Hide ${title}`} onClick={reveal.toggle} />;
}
