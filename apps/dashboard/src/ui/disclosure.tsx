import { Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon?: ReactNode;
  label: ReactNode;
  children: ReactNode;
}

/** One quiet line that opens to its details. */
export function Disclosure({ icon, label, children }: Props): ReactNode {
  const [isOpen, { toggle }] = useDisclosure();
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div>
      <UnstyledButton onClick={toggle} aria-expanded={isOpen} maw="100%" c="dimmed" py={2} display="block">
        <Group component="span" gap={6} wrap="nowrap">
          <Group component="span" flex="none" display={icon ? undefined : 'none'}>
            {icon}
          </Group>
          <Text span size="sm" truncate>
            {label}
          </Text>
          <Chevron size={14} style={{ flex: 'none' }} />
        </Group>
      </UnstyledButton>
      {isOpen && (
        <Stack gap="xs" mt={6}>
          {children}
        </Stack>
      )}
    </div>
  );
}
