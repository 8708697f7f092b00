import {
  ActionIcon,
  Box,
  CloseButton,
  FileButton,
  Group,
  Image,
  Loader,
  Stack,
  Textarea,
} from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { ArrowUp, ImagePlus, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useLayoutEffect, useRef } from 'react';
import type { Schemas } from '../api/client';
import { IconButton } from '../ui/icon-button';
import { Problem } from '../ui/problem';
import classes from './chat.module.css';
import { useUnsent } from './unsent';
import { type Attachments, useAttachments } from './use-attachments';
import { useSend } from './use-send';

interface Props {
  agentId: string;
  conversationId?: string;
  placeholder: string;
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
  onSent,
  onStop,
  children,
}: Props): ReactNode {
  const [text, setText] = useUnsent(conversationId);
  const attachments = useAttachments();
  const isTouch = useMediaQuery('(pointer: coarse)', false, { getInitialValueInEffect: false });
  const send = useSend(conversationId);
  const canSend = (text.trim() !== '' || attachments.ids.length > 0) && !attachments.isUploading;
  const box = useRef<HTMLTextAreaElement>(null);

  // A box that opens with text in it would have its caret at the start.
  useLayoutEffect(
    () => box.current?.setSelectionRange(box.current.value.length, box.current.value.length),
    [],
  );

  /** The box empties at once, so typing can go on. A message that is refused is put back. */
  function submit(): void {
    if (!canSend) return;
    const imageIds = attachments.ids;
    setText(() => '');
    attachments.setIds([]);
    if (!isTouch) box.current?.focus();
    // Of several in flight only the last reports, so a new chat is not left while some are still to go.
    send.mutateAsync({ agentId, text, imageIds }, { onSuccess: onSent }).catch(() => {
      setText((typedSince) => [text, typedSince].filter(Boolean).join('\n'));
      attachments.setIds((addedSince) => [...imageIds, ...addedSince]);
    });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || isTouch) return;
    event.preventDefault();
    submit();
  }

  function attachFrom(event: SyntheticEvent, { files, types }: DataTransfer): void {
    // Office programs copy a picture of the selection along with its text.
    if (files.length === 0 || types.includes('text/plain')) return;
    event.preventDefault();
    attachments.add([...files]);
  }

  return (
    <Stack gap="xs">
      <Problem error={send.error} />
      <div
        className={classes.composer}
        onPaste={(event) => attachFrom(event, event.clipboardData)}
        onDrop={(event) => attachFrom(event, event.dataTransfer)}
        onDragOver={(event) => event.preventDefault()}
      >
        <Thumbnails attachments={attachments} />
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
          <FileButton
            onChange={attachments.add}
            resetRef={attachments.resetPicker}
            accept="image/png,image/jpeg,image/gif,image/webp"
            multiple
          >
            {({ onClick }) => <IconButton icon={ImagePlus} label="Attach images" onClick={onClick} />}
          </FileButton>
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

function Thumbnails({ attachments: { ids, setIds, isUploading } }: { attachments: Attachments }): ReactNode {
  if (ids.length === 0 && !isUploading) return null;
  return (
    <Group gap="xs" p={6}>
      {ids.map((id) => (
        <Group key={id} gap={0} align="start">
          <Image src={`/api/files/${id}`} alt="An image to send" w={56} h={56} radius="md" />
          <CloseButton
            size="sm"
            aria-label="Remove image"
            onClick={() => setIds(ids.filter((other) => other !== id))}
          />
        </Group>
      ))}
      {isUploading && <Loader size="sm" aria-label="Uploading" />}
    </Group>
  );
}
