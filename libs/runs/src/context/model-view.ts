import type { ModelImage, ModelToolResult, TranscriptEntry } from '#libs/models';
import type { ToolCall } from '../transcript/tool-call.entity.js';
import type { Step } from '../transcript/transcripts.service.js';

const MAX_IMAGES_SHOWN = 8;

const STILL_WAITING =
  'approval-required: This waits for the owner. Do not repeat it: you will be told the result.';
const STILL_DELEGATED = 'The colleague has not answered yet. Do not repeat it: you will be told the result.';
const HELD = 'This call has not run yet. It waits for an earlier one.';

/**
 * The latest images. Those of a run that got no answer are left out, since an image that the provider
 * refuses would otherwise fail every later turn too.
 */
export function imageIdsToShow(context: Step[], currentRunId: string): string[] {
  const answered = new Set(
    context.filter(({ message }) => message.modelCall).map(({ message }) => message.runId),
  );
  const shown = context.filter(
    ({ message }) => message.runId === currentRunId || answered.has(message.runId),
  );
  return shown.flatMap(({ message }) => message.imageIds).slice(-MAX_IMAGES_SHOWN);
}

/**
 * The context as a provider accepts it: every call with a result, and the speakers taking turns.
 * In a group, all that others said between two of the agent's replies is one message.
 */
export function modelView(
  context: Step[],
  images: Map<string, ModelImage>,
  isGroup: boolean,
): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  const hear = (text: string, shown: ModelImage[] = []): void => {
    const last = entries.at(-1);
    if (last?.role === 'user' && isGroup) {
      entries[entries.length - 1] = {
        role: 'user',
        text: `${last.text}\n\n${text}`,
        images: [...last.images, ...shown],
      };
      return;
    }
    if (last?.role === 'user')
      entries.push({ role: 'assistant', text: '(No reply.)', toolCalls: [], replay: null });
    entries.push({ role: 'user', text, images: shown });
  };

  for (const { message, calls } of context) {
    const { role, text, imageIds, carryOver, replay } = message;
    if (carryOver)
      hear(
        `[From Steward] ${isGroup ? "A member's" : 'Your'} notes on the conversation so far:\n\n${carryOver}`,
      );
    if (role === 'notice') hear(`[From Steward] ${text}`);
    if (role === 'post' && text) hear(text);
    if (role === 'user') {
      const shown = imageIds.flatMap((id) => images.get(id) ?? []);
      hear(shown.length < imageIds.length ? `${text}\n[An image here is no longer shown.]` : text, shown);
    }
    if (role === 'assistant' && (text || calls.length > 0)) {
      const toolCalls = calls.map(({ toolUseId, tool, args }) => ({
        id: toolUseId,
        tool,
        args,
        fault: null,
      }));
      entries.push({ role, text, toolCalls, replay });
      if (calls.length > 0)
        entries.push({ role: 'tool', results: calls.map((call) => resultOf(call, images.get(call.id))) });
    }
  }
  return entries;
}

function resultOf(
  { toolUseId, tool, state, result, delegatedTo }: ToolCall,
  image: ModelImage | undefined,
): ModelToolResult {
  const waiting = delegatedTo ? STILL_DELEGATED : STILL_WAITING;
  const text = result ?? (state === 'waiting' ? waiting : HELD);
  return { callId: toolUseId, tool, text, isError: state === 'failed', image };
}
