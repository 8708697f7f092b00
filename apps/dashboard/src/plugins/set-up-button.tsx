import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Plugin } from './use-plugins';

export function SetUpButton({ plugin: { setupRoute } }: { plugin: Plugin }): ReactNode {
  if (!setupRoute) return null;
  return (
    <Button component={Link} href={setupRoute} variant="light" size="xs" w="fit-content">
      Set it up
    </Button>
  );
}
