import type { LanguageModelV4, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import { clean, type Scrubber } from '#libs/kernel';
import { type Fault, faultOf } from './providers/faults.js';
import { Draft } from './reply/draft.js';

const MAX_REPLY_LENGTH = 2_000_000;

export interface Listener {
  signal: AbortSignal;
  stallMs: number;
  scrubber: Scrubber;
  onText: (delta: string) => void;
}

export interface Attempt {
  /** What was heard, even of a reply that failed. */
  draft: Draft;
  fault: Fault | undefined;
}

/** One request, heard to its end. It never rejects: after an abort, the caller looks at its signal. */
export async function attempt(
  model: LanguageModelV4,
  options: LanguageModelV4CallOptions,
  { signal, stallMs, scrubber, onText }: Listener,
): Promise<Attempt> {
  const draft = new Draft();
  const hangUp = new AbortController();
  const watchdog = setTimeout(() => hangUp.abort(), stallMs);
  const shown = scrubber.stream();
  const show = (text: string): void => {
    if (text) onText(text);
  };
  try {
    const { stream } = await model.doStream({
      ...options,
      abortSignal: AbortSignal.any([signal, hangUp.signal]),
    });
    for await (const part of stream) {
      watchdog.refresh();
      draft.hear(part);
      if (part.type === 'text-delta') show(shown.push(part.delta));
      if (draft.length > MAX_REPLY_LENGTH) return { draft, fault: ENDLESS };
    }
    show(shown.flush());
    return { draft, fault: faultInEnding(draft) };
  } catch (error) {
    if (!hangUp.signal.aborted) return { draft, fault: faultOf(error, (text) => clean(scrubber.text(text))) };
    return { draft, fault: { kind: 'transient', description: `sent nothing for ${stallMs / 1000} s.` } };
  } finally {
    clearTimeout(watchdog);
  }
}

const ENDLESS: Fault = {
  kind: 'final',
  description: `wrote more than ${MAX_REPLY_LENGTH.toLocaleString('en')} characters without finishing.`,
};

function faultInEnding({ finish }: Draft): Fault | undefined {
  const isBrokenOff = !finish || finish.unified === 'error' || (finish.unified === 'other' && !finish.raw);
  return isBrokenOff
    ? { kind: 'transient', description: 'broke off before its reply was finished.' }
    : undefined;
}
