import { IsNull } from 'typeorm';
import type { Transaction } from '#libs/database';
import { Run } from './run.entity.js';

/** Oldest first. */
export function openRunsIn({ manager }: Transaction, conversationId: string): Promise<Run[]> {
  return manager.find(Run, { where: { conversationId, finishedAt: IsNull() }, order: { seq: 'ASC' } });
}
