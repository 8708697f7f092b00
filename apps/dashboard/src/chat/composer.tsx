import { ActionIcon, Box, FileButton, Group, Stack, Textarea } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Schemas } from '../api/client';
import { MentionMenu } from '../teams/mention-menu';
import { IconButton } from '../ui/icon-button';
import { Problem } from '../ui/problem';
import { AttachmentTray } from './attachment-tray';
import classes from './chat.module.css';
import { DropTarget } from './drop-target';
import { useUnsent } from './unsent';
import { useAttachments } from './use-attachments';
import { useSend } from './use-send';

interface Props {
  agentId: string;
  conversationId?: string;
  placeholder: string;
  /** Of a group: whom the owner can mention. */
  members?: Schemas['GroupDto']['members'];
  onSent: (accepted: Schemas['AcceptedDto']) => void;
  /** Present while there is something to stop. */
  onStop?: () => void;
  /** Extra controls, beside the attach button. */
  children?: ReactNode;
}

export function Composer({
  agentId,
  conversationId,
  placeholder,
  members,
  onSent,
  onStop,
  children,
}: Props): ReactNode {
  const [text, setText] = useUnsent(conversationId);
  const attachments = useAttachments(conversationId);
  const isTouch = useMediaQuery('(pointer: coarse)', false, { getInitialValueInEffect: false });
  const send = useSend(conversationId);
  const canSend = (text.trim() !== '' || attachments.items.length > 0) && !attachments.isUploading;
  const box = useRef<HTMLTextAreaElement>(null);

  // A box that opens with text in it would have its caret at the start.
  useLayoutEffect(
    () => box.current?.setSelectionRange(box.current.value.length, box.current.value.length),
    [],
  );

  /** The box empties at once, so typing can go on. A message that is refused is put back. */
  function submit(): void {
    if (!canSend) return;
    const { items } = attachments;
    const imageIds = items.filter(({ isImage }) => isImage).map(({ id }) => id);
    const fileIds = items.filter(({ isImage }) => !isImage).map(({ id }) => id);
    setText(() => '');
    attachments.clear();
    if (!isTouch) box.current?.focus();
    // Of several in flight only the last reports, so a new chat is not left while some are still to go.
    send.mutateAsync({ agentId, text, imageIds, fileIds }, { onSuccess: onSent }).catch(() => {
      setText((typedSince) => [text, typedSince].filter(Boolean).join('\n'));
      attachments.setItems((addedSince) => [...items, ...addedSince]);
    });
  }

  function mention(handle: string): void {
    setText((typed) => `${typed.replace(/@$/, '').trimEnd()} @${handle} `.trimStart());
    box.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || isTouch) return;
    event.preventDefault();
    submit();
  }

  function attachPasted(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Office programs copy a picture of the selection along with its text.
    if (files.length === 0 || types.includes('text/plain')) return;
    event.preventDefault();
    attachments.add([...files]);
  }

  return (
    <Stack gap="xs">
      <Problem error={send.error} />
      {attachments.problems.length > 0 && <Problem error={{ message: attachments.problems.join(' ') }} />}
      <DropTarget onDrop={attachments.add} />
      <div className={classes.composer} onPaste={attachPasted}>
        <AttachmentTray attachments={attachments} />
        <Textarea
          ref={box}
          aria-label="Message"
          placeholder={placeholder}
          variant="unstyled"
          size="md"
          px={8}
          dir="auto"
          autosize
          maxRows={10}
          autoFocus={!isTouch}
          value={text}
          onChange={({ target }) => setText(() => target.value)}
          onKeyDown={sendOnEnter}
        />
        <Group gap={6} wrap="nowrap">
          <FileButton onChange={attachments.add} resetRef={attachments.resetPicker} multiple>
            {({ onClick }) => <IconButton icon={Paperclip} label="Attach files" onClick={onClick} />}
          </FileButton>
          {members && <MentionMenu members={members} onPick={mention} />}
          <Box flex={1}>{children}</Box>
          {onStop && (
            <ActionIcon variant="default" size={34} radius="xl" aria-label="Stop" onClick={onStop}>
              <Square size={12} fill="currentColor" />
            </ActionIcon>
          )}
          <ActionIcon size={34} radius="xl" aria-label="Send" disabled={!canSend} onClick={submit}>
            <ArrowUp size={18} />
          </ActionIcon>
        </Group>
      </div>
    </Stack>
  );
}
