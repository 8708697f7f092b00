import { clip, type Json } from '#libs/kernel';
import type { Run } from '#libs/runs';
import type { Mode } from '../modes/modes.js';
import type { HookInput } from '../running/hook-runner.service.js';

/* The files that each event's hooks are given. */

const MAX_MESSAGE_LENGTH = 8_000;
const MAX_SUMMARY_LENGTH = 500;

export type Exchange = Pick<
  Run,
  'id' | 'conversationId' | 'agentId' | 'input' | 'answer' | 'createdAt' | 'finishedAt'
>;

export function inboundInput(message: string, mode: Mode): HookInput {
  const payload = {
    version: 1,
    base_mode: mode,
    user_message: clip(message, MAX_MESSAGE_LENGTH),
    turn_signals: { conversation_mode: mode },
  };
  return { files: { payload } };
}

export function sessionInput({
  id,
  conversationId,
  agentId,
  input,
  answer,
  createdAt,
  finishedAt,
}: Exchange): HookInput {
  const session = {
    version: 1,
    conversation_id: conversationId,
    run_id: id,
    agent: agentId,
    summary: clip(input, MAX_SUMMARY_LENGTH),
    user_message: clip(input, MAX_MESSAGE_LENGTH),
    reply: clip(answer, MAX_MESSAGE_LENGTH),
    started_at: createdAt.toISOString(),
    ended_at: finishedAt?.toISOString() ?? null,
  };
  return { files: { session } };
}

export function beforeReflectionInput(target: string, prior: Json[]): HookInput {
  return { reflectionType: target, files: { 'prior-context': prior } };
}

export function afterReflectionInput(target: string, output: Json): HookInput {
  return { reflectionType: target, files: { 'reflection-output': output } };
}
