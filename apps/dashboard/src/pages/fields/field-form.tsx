import { Stack } from '@mantine/core';
import type { ReactNode, SyntheticEvent } from 'react';
import type { Fields } from './use-fields';

interface Props {
  form: Fields;
  label: string;
  onValid: () => unknown;
  children: ReactNode;
}

/** Submits only what passes the fields' checks, and otherwise leads to the first fault. */
export function FieldForm({ form, label, onValid, children }: Props): ReactNode {
  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    const element = event.currentTarget;
    event.preventDefault();
    if (form.check()) return void onValid();
    requestAnimationFrame(() => element.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
  }
  return (
    <form noValidate aria-label={label} onSubmit={submit}>
      <Stack>{children}</Stack>
    </form>
  );
}
