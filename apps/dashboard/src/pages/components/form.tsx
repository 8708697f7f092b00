import { Button, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { FormComponent } from '#libs/plugin-sdk';
import { CallButton } from '../acts/call-button';
import { Outcomes } from '../acts/outcomes';
import { type Call, type Calls, useCalls } from '../acts/use-calls';
import { Answered } from '../answered';
import { FieldForm } from '../fields/field-form';
import { FieldGrid } from '../fields/field-grid';
import { useFields } from '../fields/use-fields';
import type { Drawn } from '../page-context';
import { layered } from '../refs';
import { SideSheet } from '../side-sheet';
import { useAnswer } from '../use-answer';

const SUBMIT = 'submit';

interface Props extends Drawn<FormComponent> {
  calls: Calls;
  close?: () => void;
}

export function Form({ component, data }: Drawn<FormComponent>): ReactNode {
  const { drawer } = component;
  const calls = useCalls();
  const [isOpen, { open, close }] = useDisclosure();
  if (!drawer) return <Asking component={component} data={data} calls={calls} />;

  /** A refusal is about what was typed, which goes with the drawer. A card that waits stays. */
  function cancel(): void {
    if (calls.stageOf({ name: SUBMIT }) === 'failed') calls.dismiss({ name: SUBMIT });
    close();
  }

  return (
    <>
      <Button variant="default" w="fit-content" maw="100%" onClick={open}>
        {drawer.button}
      </Button>
      {!isOpen && <Outcomes calls={calls} />}
      <SideSheet title={drawer.title} isOpen={isOpen} onClose={cancel} holdsTyping>
        <Asking component={component} data={data} calls={calls} close={close} />
      </SideSheet>
    </>
  );
}

function Asking({ data, ...props }: Props): ReactNode {
  const answer = useAnswer(props.component.initial, data);
  return (
    <Stack>
      <Answered answer={answer} height={140}>
        {(initial) => <Filling key={answer.question} {...props} data={layered(data, initial)} />}
      </Answered>
      <Outcomes calls={props.calls} />
    </Stack>
  );
}

function Filling({ component, data, calls, close }: Props): ReactNode {
  const { fields, submit, columns, drawer, title = submit.label } = component;
  const form = useFields(fields, data);
  const call: Call = {
    action: submit,
    name: SUBMIT,
    subject: { data, fields: form.sent },
    close,
    usualDone: 'Done.',
  };

  async function send(): Promise<void> {
    if (await calls.run(call)) form.forget();
  }

  return (
    <FieldForm form={form} label={title} onValid={send}>
      <FieldGrid form={form} columns={drawer ? 1 : columns} />
      <Group justify={submit.placement ? 'start' : 'end'}>
        <CallButton calls={calls} call={call} isSubmit />
      </Group>
    </FieldForm>
  );
}
