import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Problem } from '../ui/problem';

interface Props {
  verb: string;
  submit: { mutate: () => void; error: Error | null; isPending: boolean };
  children: ReactNode;
}

/** Fields, the reason why they were refused, and the one button. */
export function DialogForm({ verb, submit, children }: Props): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate();
      }}
    >
      <Stack>
        {children}
        <Problem error={submit.error} />
        <Button type="submit" ml="auto" loading={submit.isPending}>
          {verb}
        </Button>
      </Stack>
    </form>
  );
}
