import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { type Json, Refusal } from '#libs/kernel';
import type { ToolCall } from './tool-call.entity.js';

const MESSAGES_SEARCHED = 400;
const RESULT_START_LENGTH = 1_000;

/** A call without its bulk. */
export interface CallOutline extends Pick<ToolCall, 'id' | 'runId' | 'tool' | 'state' | 'actionId'> {
  resultStart: string;
}

export interface WholeCall extends Pick<
  ToolCall,
  'id' | 'tool' | 'args' | 'state' | 'actionId' | 'finishedAt'
> {
  /** Uncut, however little of it the model was told. Null unless the call succeeded. */
  output: Json;
}

/** Reads a conversation's tool calls for those who show their results. */
@Injectable()
export class RecentCalls {
  constructor(private readonly dataSource: DataSource) {}

  /** Oldest first. Only the latest messages are searched, so that the cost does not grow with the conversation. */
  outlines(conversationId: string): Promise<CallOutline[]> {
    return this.dataSource.query(
      `select c.id, c.run_id as "runId", c.tool, c.state, c.action_id as "actionId",
              substr(coalesce(c.result, ''), 1, $3) as "resultStart"
       from (select id, seq, has_calls from steward.messages where conversation_id = $1 order by seq desc limit $2) m
       join steward.tool_calls c on c.message_id = m.id
       where m.has_calls order by m.seq, c.position`,
      [conversationId, MESSAGES_SEARCHED, RESULT_START_LENGTH],
    );
  }

  async get(conversationId: string, id: string): Promise<WholeCall> {
    const [row]: (WholeCall & Pick<ToolCall, 'result'>)[] = await this.dataSource.query(
      `select c.id, c.tool, c.args, c.state, c.action_id as "actionId", c.finished_at as "finishedAt",
              c.result, c.output
       from steward.tool_calls c join steward.messages m on m.id = c.message_id
       where c.id = $2 and m.conversation_id = $1`,
      [conversationId, id],
    );
    if (!row) throw new Refusal('not-found', `This conversation has no tool call ${id}.`);
    const { result, ...call } = row;
    return { ...call, output: call.state === 'succeeded' ? (call.output ?? parsed(result ?? '')) : null };
  }
}

/** A tool that answers with a string has it stored as it is. */
function parsed(result: string): Json {
  try {
    return JSON.parse(result);
  } catch {
    return result;
  }
}
