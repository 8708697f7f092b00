import type { Schemas } from '../api/client';

export type Entry = Schemas['MemoryDto'];

export function isFromReflection({ agentId }: Entry): boolean {
  return agentId === 'steward:reflection';
}
