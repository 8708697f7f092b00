import { Text, ThemeIcon } from '@mantine/core';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Row } from '../ui/rows';

interface Props {
  icon: LucideIcon;
  color?: string;
  title: string;
  detail: string | null;
  route: string;
}

export function LinkRow({ icon: Icon, color, title, detail, route }: Props): ReactNode {
  const icon = (
    <ThemeIcon variant="light" color={color} size={32}>
      <Icon size={17} />
    </ThemeIcon>
  );
  return (
    <Row href={route} icon={icon} facts={[detail]} end={<ChevronRight size={16} />}>
      <Text size="sm" fw={550} dir="auto">
        {title}
      </Text>
    </Row>
  );
}
