import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import { type ModelOutcome, type ModelReply, ModelsService } from '#libs/models';
import { type Locked, RunLedger } from '../lifecycle/run-ledger.service.js';
import type { ToolCall } from '../transcript/tool-call.entity.js';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';
import type { Step } from '../transcript/transcripts.service.js';
import { ContextKeeper } from '../context/context-keeper.service.js';
import { Preludes } from '../context/preludes.service.js';
import { Drafts } from './drafts.service.js';
import { PromptBuilder } from '../context/prompt-builder.service.js';
import { modelSignalOf, type Turn } from './turn.js';

const MAX_CALLS_PER_STEP = 64;
const CUT_OFF = 'The model reached its output limit, so this answer is cut short.';

/** Asks the model for its next step, and stores the reply. */
@Injectable()
export class ModelStep {
  constructor(
    private readonly context: ContextKeeper,
    private readonly preludes: Preludes,
    private readonly prompts: PromptBuilder,
    private readonly models: ModelsService,
    private readonly drafts: Drafts,
    private readonly writer: TranscriptWriter,
    private readonly ledger: RunLedger,
  ) {}

  /** Returns the calls that the model asked for. With none, the run is done. */
  async take(turn: Turn, latestCalls: ToolCall[], mayCallTools: boolean): Promise<ToolCall[]> {
    const context = await this.context.prepare(turn, latestCalls);
    await this.preludes.prepare(turn);
    const startedAt = performance.now();
    let outcome = await this.ask(turn, context, mayCallTools);
    if (outcome.kind === 'failed' && outcome.reason === 'too-long' && context.length > 1) {
      outcome = await this.ask(turn, await this.context.shrink(turn, context, latestCalls), mayCallTools);
    }
    if (outcome.kind === 'failed') throw new Refusal('conflict', outcome.message);

    const reply = allowedOf(outcome.reply, mayCallTools);
    const durationMs = Math.round(performance.now() - startedAt);
    return turn.lease.write((locked) => this.store(locked, reply, durationMs));
  }

  private async ask(turn: Turn, context: Step[], mayCallTools: boolean): Promise<ModelOutcome> {
    const { agent, lease } = turn;
    try {
      return await this.models.call({
        ...(await this.prompts.build(turn, context)),
        choice: agent,
        agentId: agent.id,
        runId: lease.run.id,
        toolChoice: mayCallTools ? 'auto' : 'none',
        signal: modelSignalOf(turn),
        onText: (text) => this.drafts.add(lease.run, text),
        onRestart: () => this.drafts.retract(lease.run),
      });
    } finally {
      this.drafts.drop(lease.run);
    }
  }

  private async store(locked: Locked, reply: ModelReply, durationMs: number): Promise<ToolCall[]> {
    const { tx, run } = locked;
    const { text, toolCalls, replay, account, model, usage, warnings } = reply;
    const within = { conversationId: run.conversationId, runId: run.id, agentId: run.agentId };
    const modelCall = { account, model, usage, warnings, durationMs };
    const hasCalls = toolCalls.length > 0;
    const message = { ...within, role: 'assistant', text, hasCalls, replay, modelCall } as const;
    const messageId = await this.writer.append(tx, message);

    const progress = { steps: run.steps + 1, answer: text || run.answer };
    if (hasCalls) {
      await this.ledger.record(locked, progress);
      return this.writer.plan(tx, { messageId, runId: run.id }, toolCalls);
    }
    if (reply.isCutOff) await this.writer.append(tx, { ...within, role: 'problem', text: CUT_OFF });
    await this.ledger.finish(locked, progress);
    return [];
  }
}

/** Not every server honours a tool choice of none. The replay goes with the calls, since it may sign them. */
function allowedOf(reply: ModelReply, mayCallTools: boolean): ModelReply {
  if (reply.toolCalls.length > MAX_CALLS_PER_STEP) {
    throw new Refusal(
      'too-many',
      `The model asked for more than ${MAX_CALLS_PER_STEP} tool calls at once, so none ran.`,
    );
  }
  return mayCallTools || reply.toolCalls.length === 0 ? reply : { ...reply, toolCalls: [], replay: null };
}
