import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Action, ActionsService } from '#libs/approvals';
import type { Transaction } from '#libs/database';
import { Library } from '#libs/files';
import { type NotificationDraft, Outbox } from '#libs/notifications';
import { type Run, RunOrigins } from '#libs/runs';

/** The name of the channel, and of the origin of the runs that it starts. */
export const TELEGRAM = 'telegram';

/** As many as a message of the outbox carries. */
const MAX_FILES = 10;

/** What the bot says in answer. It goes through the outbox, in the transaction of whatever it reports. */
@Injectable()
export class Replies implements OnModuleInit {
  constructor(
    private readonly origins: RunOrigins,
    private readonly outbox: Outbox,
    private readonly actions: ActionsService,
    private readonly library: Library,
  ) {}

  onModuleInit(): void {
    this.origins.register(TELEGRAM, {
      isAttended: true,
      onRest: (tx, run) => (run.finishedAt ? this.answer(tx, run) : this.ask(tx, run)),
    });
  }

  say(tx: Transaction, text: string): Promise<void> {
    return this.send(tx, { title: 'A reply in Telegram', text });
  }

  showCard(tx: Transaction, { id, tool, agentId, conversationId }: Action): Promise<void> {
    const about = { actionId: id, agentId, conversationId: conversationId ?? undefined };
    return this.send(tx, { title: `The request to use ${tool}`, ...about });
  }

  private async ask(tx: Transaction, run: Run): Promise<void> {
    for (const { id } of await this.actions.pendingIn([run.id])) {
      const action = await this.actions.get(id);
      // A delegate's cards are shown when it stops for them.
      if (action.runId === run.id) await this.showCard(tx, action);
    }
  }

  private async answer(tx: Transaction, run: Run): Promise<void> {
    const { agentId, conversationId } = run;
    const fileIds = await this.library.savedBy(tx, run.id);
    const overflow =
      fileIds.length > MAX_FILES && `The first ${MAX_FILES} files follow. The rest are in Files.`;
    await this.send(tx, {
      title: `An answer from ${agentId}`,
      text: [wordsOf(run), overflow].filter(Boolean).join('\n\n'),
      isMarkdown: run.status === 'done',
      fileIds,
      agentId,
      conversationId,
    });
  }

  private async send(tx: Transaction, content: Omit<NotificationDraft, 'kind' | 'urgency'>): Promise<void> {
    await this.outbox.send(tx, { ...content, kind: 'reply', urgency: 'now', channel: TELEGRAM });
  }
}

function wordsOf({ status, answer, problem, agentId }: Run): string {
  if (status === 'done') return answer.trim() || `${agentId} finished without a word.`;
  return status === 'failed' ? `${agentId} could not answer. ${problem}` : String(problem);
}
