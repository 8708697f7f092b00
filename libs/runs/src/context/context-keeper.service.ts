import { Injectable } from '@nestjs/common';
import { IDLE_LIMITS_MS } from '#libs/agents';
import type { CarryOverRequest } from '#libs/plugin-sdk';
import type { Turn } from '../loop/turn.js';
import type { ToolCall } from '../transcript/tool-call.entity.js';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';
import type { Step } from '../transcript/transcripts.service.js';
import { CarryOverLines } from './carry-over-lines.service.js';
import { ContextReader } from './context-reader.service.js';
import { heardByAll, quotation } from './member-view.js';
import { NoteWriter } from './note-writer.service.js';
import { lengthOf, recapOf, rolloverReason } from './rollover.js';

/** How many characters a recap, or the digest for a note, may have. */
const MOST_ROOM = 60_000;
const LEAST_ROOM = 2_000;

interface Rollover {
  reason: CarryOverRequest['reason'];
  room: number;
}

/** Keeps what a model is shown within bounds, and ending on what it has to answer. */
@Injectable()
export class ContextKeeper {
  constructor(
    private readonly reader: ContextReader,
    private readonly writer: TranscriptWriter,
    private readonly notes: NoteWriter,
    private readonly lines: CarryOverLines,
  ) {}

  async prepare(turn: Turn, latestCalls: ToolCall[]): Promise<Step[]> {
    const { run } = turn.lease;
    const context = await this.reader.read(turn);
    const reason = rolloverReason(context, IDLE_LIMITS_MS[turn.agent.idleRollover]);
    if (reason) return this.rollOver(turn, context, latestCalls, { reason, room: MOST_ROOM });
    if (context.at(-1)?.message.runId === run.id) return context;

    // Someone else spoke while this run waited.
    const isRequestInView = context.some(({ message }) => message.runId === run.id);
    const request = isRequestInView ? undefined : run.input;
    await this.notify(turn, recapOf({ request, isOwners: turn.isAttended }, latestCalls, MOST_ROOM));
    return this.reader.read(turn);
  }

  /** For a model whose window is smaller than Steward's own limit. */
  shrink(turn: Turn, context: Step[], latestCalls: ToolCall[]): Promise<Step[]> {
    const room = Math.max(LEAST_ROOM, Math.min(MOST_ROOM, Math.floor(lengthOf(context) / 4)));
    return this.rollOver(turn, context, latestCalls, { reason: 'length', room });
  }

  /** The new context opens on the owner's message or, once the run has made calls, on a recap. */
  private async rollOver(
    turn: Turn,
    context: Step[],
    latestCalls: ToolCall[],
    rollover: Rollover,
  ): Promise<Step[]> {
    const { lease, isAttended: isOwners } = turn;
    const isMidRun = latestCalls.length > 0;
    const note = await this.noteOn(turn, isMidRun ? context : context.slice(0, -1), rollover);
    if (isMidRun)
      await this.notify(turn, recapOf({ request: lease.run.input, isOwners }, latestCalls, rollover.room));
    await lease.write(({ tx, conversation }) => this.writer.rollOver(tx, conversation, note));
    return this.reader.read(turn);
  }

  /** All members of a group read its note, so that one is quoted, and made only of what they all heard. */
  private async noteOn(turn: Turn, steps: Step[], { reason, room }: Rollover): Promise<string> {
    const { lease, agent, signal } = turn;
    if (lease.conversation.team)
      return quotation(agent.handle, await this.notes.write(turn, heardByAll(steps), room));
    const sections = await Promise.all([
      this.notes.write(turn, steps, room),
      this.lines.collect({ agentId: agent.id, conversationId: lease.conversation.id, reason }, signal),
    ]);
    return sections.flat().join('\n\n');
  }

  private async notify({ lease }: Turn, text: string): Promise<void> {
    const { id: runId, conversationId, agentId } = lease.run;
    await lease.write(({ tx }) =>
      this.writer.append(tx, { conversationId, runId, agentId, role: 'notice', text }),
    );
  }
}
