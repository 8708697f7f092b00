import type { Hook } from '#libs/plugin-guest';
import { contextIn, signalsIn } from '../events/contributions.js';
import { afterReflectionInput, beforeReflectionInput, inboundInput, sessionInput } from '../events/inputs.js';
import type { BoundHook } from '../hook-plugin.js';
import type { HookInput } from '../running/hook-runner.service.js';
import { type Answer, requireAnswer } from '../running/output.js';

const MESSAGE = 'This message comes from the test suite.';
const NO_ID = '00000000-0000-0000-0000-000000000000';

export function sampleFor(hook: Hook): HookInput {
  const target = 'target' in hook && hook.target !== 'all' ? hook.target : 'deep';
  switch (hook.type) {
    case 'cron':
    case 'pre_conversation':
      return {};
    case 'callable':
      return { files: { args: { text: MESSAGE } } };
    case 'post_inbound_signals':
      return inboundInput(MESSAGE, 'neutral');
    case 'pre_reflection':
      return beforeReflectionInput(target, []);
    case 'post_reflection':
      return afterReflectionInput(target, {
        summary: MESSAGE,
        exchanges: 1,
        facts_proposed: 0,
        untrusted: false,
      });
    case 'post_conversation': {
      const times = { createdAt: new Date(0), finishedAt: new Date(0) };
      return sessionInput({
        id: NO_ID,
        conversationId: NO_ID,
        agentId: 'assistant',
        input: MESSAGE,
        answer: 'Noted.',
        ...times,
      });
    }
  }
}

/** Throws what the real event would have logged. */
export function checkAnswer({ plugin, hook }: BoundHook, answer: Answer | null): void {
  const source = { plugin: plugin.descriptor.name, rank: hook.priority };
  if (hook.type === 'pre_conversation' || hook.type === 'pre_reflection') contextIn(answer, source);
  if (hook.type === 'post_inbound_signals') signalsIn(answer, source);
  if (hook.type === 'callable') requireAnswer(answer);
}
