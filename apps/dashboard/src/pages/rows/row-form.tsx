import { Button, Group, Modal } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import type { RowAction } from '#libs/plugin-sdk';
import { CallButton } from '../acts/call-button';
import { Outcomes } from '../acts/outcomes';
import type { Call, Calls } from '../acts/use-calls';
import { FieldForm } from '../fields/field-form';
import { FieldGrid } from '../fields/field-grid';
import { useFields } from '../fields/use-fields';
import { layered, worded } from '../refs';

export interface RowCall extends Call {
  action: RowAction;
}

interface Props {
  call: RowCall;
  calls: Calls;
  onClose: () => void;
}

export function RowForm({ call: opened, calls, onClose }: Props): ReactNode {
  const { action, subject } = opened;
  const { title, fields, submit } = action.form!;
  const form = useFields(fields, layered(subject.data, subject.row));
  const call = {
    ...opened,
    action: { ...action, label: submit },
    subject: { ...subject, fields: form.sent },
    close: onClose,
  };
  // A modal gives the focus back only when it stays mounted.
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);

  async function send(): Promise<void> {
    if (await calls.run(call)) onClose();
  }

  return (
    <Modal
      opened
      closeOnClickOutside={false}
      onClose={onClose}
      title={worded(title, subject)}
      zIndex={150}
      size="lg"
    >
      <FieldForm form={form} label={submit} onValid={send}>
        <FieldGrid form={form} columns={1} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <CallButton calls={calls} call={call} isSubmit />
        </Group>
      </FieldForm>
      <Group mt="xs">
        <Outcomes calls={calls} isHere={(place) => place === call.place} />
      </Group>
    </Modal>
  );
}
