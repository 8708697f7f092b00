import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import type { Transaction } from '#libs/database';
import { ImageStore, Library } from '#libs/files';
import { clip } from '#libs/kernel';
import { Conversation } from '../conversations/conversation.entity.js';
import { UntrustedMarks } from '../conversations/untrusted-marks.service.js';
import { Run } from '../lifecycle/run.entity.js';
import type { CallResult } from '../transcript/call-result.js';
import type { ToolCall } from '../transcript/tool-call.entity.js';
import { Exchanges } from './exchanges.service.js';

const MAX_ERRORS = 5;
const ERROR_LENGTH = 300;

const DELETED = {
  error: 'interrupted: The owner deleted the conversation in which the colleague was working.',
};

/** The runs for which a tool call waits, each in a conversation of its own. */
@Injectable()
export class Delegates {
  constructor(
    private readonly exchanges: Exchanges,
    private readonly agents: AgentFiles,
    private readonly marks: UntrustedMarks,
    private readonly library: Library,
    private readonly images: ImageStore,
  ) {}

  runFor({ manager }: Transaction, call: ToolCall): Promise<Run | null> {
    return manager.findOneBy(Run, { callId: call.id });
  }

  /** The run that waits for this one, if it is a delegate's. */
  async parentOf({ callId, parentRunId: id }: Run, tx?: Transaction): Promise<Run | null> {
    return callId && id ? this.exchanges.findRun(id, tx) : null;
  }

  /** Undefined while it works. Its files come back with its answer, and so do the marks of what it read. */
  async takeResult(tx: Transaction, parent: Conversation, call: ToolCall): Promise<CallResult | undefined> {
    const run = await this.runFor(tx, call);
    if (run && !run.finishedAt) return undefined;
    const conversation = run && (await tx.manager.findOneBy(Conversation, { id: run.conversationId }));
    if (!run || !conversation) return DELETED;

    await this.marks.add(tx, parent, conversation.untrusted);
    const artifacts = await this.library.savedBy(tx, run.id);
    await this.images.handInto(tx, parent.id, artifacts);
    const errors = await this.errorsIn(tx, run);
    const { handle = run.agentId, name = run.agentId } =
      this.agents.known.find(({ id }) => id === run.agentId) ?? {};
    return {
      output: {
        agent: run.agentId,
        handle,
        name,
        conversationId: run.conversationId,
        runId: run.id,
        status: statusOf(run),
        ...(run.problem && { note: run.problem }),
        ...(artifacts.length > 0 && { artifacts }),
        ...(errors.length > 0 && { errors }),
        text: run.answer,
      },
    };
  }

  /** So that an answer cannot pass over a call that was refused. */
  private async errorsIn({ manager }: Transaction, run: Run): Promise<string[]> {
    const failed: Pick<ToolCall, 'tool' | 'result'>[] = await manager.query(
      `select calls.tool, calls.result from steward.messages join steward.tool_calls calls on message_id = messages.id
       where messages.run_id = $1 and calls.state = 'failed'
       order by messages.seq desc, calls.position desc limit $2`,
      [run.id, MAX_ERRORS],
    );
    return failed.toReversed().map(({ tool, result }) => clip(`${tool}: ${result}`, ERROR_LENGTH));
  }
}

function statusOf({ status, answer }: Run): string {
  if (status !== 'done') return status;
  return answer.trim() ? 'answered' : 'no-answer';
}
