import { Injectable } from '@nestjs/common';
import type { Transaction } from '#libs/database';
import type { UntrustedSource } from '#libs/plugin-sdk';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';
import { lockConversation } from './lock.js';
import { UntrustedMarks } from './untrusted-marks.service.js';

/** News for a conversation. It starts no run: the agent reads it at its next turn. */
@Injectable()
export class Notices {
  constructor(
    private readonly writer: TranscriptWriter,
    private readonly marks: UntrustedMarks,
  ) {}

  /** `untrusted` is whose text, other than the owner's, it quotes. A deleted conversation is told nothing. */
  async add(
    tx: Transaction,
    conversationId: string,
    text: string,
    untrusted: UntrustedSource[],
  ): Promise<void> {
    const conversation = await lockConversation(tx, conversationId);
    if (!conversation) return;
    await this.marks.add(tx, conversation, untrusted);
    await this.writer.append(tx, { conversationId, runId: null, role: 'notice', text });
  }
}
