import { Alert, Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  error: { message: string } | null | undefined;
  onRetry?: () => unknown;
}

/** Shows nothing when there is no error. */
export function Problem({ error, onRetry }: Props): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<CircleAlert size={18} />} flex="none">
      {error.message}
      {onRetry && (
        <Button display="block" mt="xs" size="xs" variant="default" onClick={() => onRetry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}
