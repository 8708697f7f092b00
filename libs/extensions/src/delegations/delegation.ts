import { z } from 'zod';
import { OWNER_ID } from '#libs/kernel';
import { type Run, STOPPED_BY_OWNER } from '#libs/runs';
import { DELEGATION_KINDS, type DelegationKind, type Phase } from '../queue/item.entity.js';

export const delegationInput = z.object({
  agent: z.string().trim().min(1).max(64),
  kind: z.enum(DELEGATION_KINDS),
  task: z.string().trim().min(1).max(20_000).describe('They see nothing of this conversation'),
});

export type DelegationRequest = z.infer<typeof delegationInput>;

const REPORTS: Record<DelegationKind, string> = {
  research: 'This is research, so change nothing. Say what you found, where, and what stays uncertain.',
  code: 'This is work on code. Say what you changed or proposed, how you checked it, and what is left.',
};

/** An agent's words are quoted, so that they cannot pass for the owner's or Steward's. */
export function briefOf(askedBy: string, { kind, task }: DelegationRequest): string {
  const request =
    askedBy === OWNER_ID
      ? `The owner has queued this task for you:\n\n${task}`
      : `Your colleague ${askedBy} has queued this task for you: ${JSON.stringify(task)}`;
  return `${request}\n\nNobody is here to answer a question. Your last message is the report. ${REPORTS[kind]}`;
}

/** A run that used up its turns is stopped too, and that is a failure. */
export function endingOf({ status, answer, problem }: Pick<Run, 'status' | 'answer' | 'problem'>): {
  phase: Phase;
  note: string;
} {
  if (problem?.startsWith(STOPPED_BY_OWNER)) return { phase: 'cancelled', note: problem };
  if (status !== 'done') return { phase: 'failed', note: problem ?? 'The run broke off.' };
  if (!answer.trim()) return { phase: 'failed', note: 'The agent ended without a report.' };
  return { phase: 'done', note: 'The agent reported.' };
}
