import type { RunReport } from '#libs/runs';

/** What every reply and chunk of one completion shares. */
export interface CompletionHead {
  id: string;
  created: number;
  model: string;
}

/** What a chat client must be told that the agent did not say, since it can show neither card nor status. */
export function footnoteOf({ run, status, actionIds }: RunReport): string {
  if (status !== 'awaiting-approval') return run.problem ?? '';
  const commands = actionIds.map((id) => `\`steward approvals show ${id}\``).join(', ');
  return `This waits for your approval. See Approvals in Steward's dashboard, or run ${commands}.`;
}

export function usageOf({ usage }: RunReport): object {
  const { inputTokens = 0, outputTokens = 0 } = usage ?? {};
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
}

export function completionOf(head: CompletionHead, report: RunReport): object {
  const { run, status, actionIds } = report;
  const content = [run.answer, footnoteOf(report)].filter(Boolean).join('\n\n');
  return {
    ...head,
    object: 'chat.completion',
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: usageOf(report),
    steward: { conversationId: run.conversationId, runId: run.id, status, actionIds },
  };
}
