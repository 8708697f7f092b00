import type { CallFacts, Tier } from '#libs/plugin-sdk';

/** A rule reads arguments that a model chose, so it may pick only within what the declaration allows. */
const TIERS_WITHIN: Record<Tier, Tier[]> = {
  auto: ['auto', 'gated'],
  gated: ['gated'],
  session: ['auto', 'gated', 'session'],
  draft: [],
};

export function isWithinTier(declared: Tier, picked: Tier): boolean {
  return TIERS_WITHIN[declared].includes(picked);
}

export function isSessionAuthorized(tool: string, call: CallFacts, now: Date): boolean {
  const isOwnerAsking = call.ownerRequest !== undefined && call.ownerRequest.expiresAt > now.getTime();
  const isGranted = call.sessionTools?.includes(tool) ?? false;
  const isInConversation = Boolean(call.agentId && call.conversationId);
  return isOwnerAsking && isGranted && isInConversation && !call.delegationDepth;
}
