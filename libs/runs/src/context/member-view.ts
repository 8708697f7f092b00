import type { Step } from '../transcript/transcripts.service.js';

/**
 * A group's transcript as one member sees it: what the others said, and nothing of their calls or cues.
 * Their words are quoted, so that none can pass for the owner's or for Steward's.
 */
export function memberView(context: Step[], agentId: string, handleOf: (id: string) => string): Step[] {
  return context.flatMap((step): Step[] => {
    const { message } = step;
    const { role, text, carryOver, agentId: speaker } = message;
    if (role === 'user') return [{ ...step, message: { ...message, text: `[From the owner] ${text}` } }];
    if (speaker === null || (speaker === agentId && role !== 'post')) return [step];
    const isHeard = speaker !== agentId && role !== 'notice' && text !== '';
    if (!isHeard && !carryOver && !message.modelCall) return [];
    const quoted = isHeard ? quotation(handleOf(speaker), text) : '';
    return [{ message: { ...message, role: 'post', text: quoted }, calls: [] }];
  });
}

export function quotation(handle: string, text: string): string {
  return `[From @${handle}] ${JSON.stringify(text)}`;
}

/** A member's view without its own calls, or the cues and recaps that were for it alone. */
export function heardByAll(view: Step[]): Step[] {
  return view.map(({ message }) => {
    const isPrivate = message.role === 'notice' && message.agentId !== null;
    return { message: isPrivate ? { ...message, text: '' } : message, calls: [] };
  });
}
