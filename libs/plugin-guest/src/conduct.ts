import * as z from 'zod';
import { flag } from './fields.js';

/** How a run treats a tool's calls, beyond what a manifest can say. A layout plugin's tools set these. */
export const conduct = z.object({
  /** A call that timed out merely failed, and one that a restart cut off is made again. */
  isRetryable: flag,
  /** All but the latest few such results of a run give way to their `replay` lines. */
  isSupersedable: flag,
  /** Any throw but a `ToolFailure` of kind `invalid-arguments` ends the run. */
  haltsOnFault: flag,
  /** Its output is text, or a `Telling`. */
  answersInText: flag,
});

export type Conduct = z.infer<typeof conduct>;

const words = z.string().max(20_000);

/** An output with more in it than the text that the model reads now. */
export const telling = z.object({
  text: z.string(),
  /** What later runs read in place of the text. */
  replay: words.optional(),
  /** Says in the trace that a lasting record was written. */
  disclosure: z
    .object({
      body: z.string(),
      description: words,
      reference: words,
      revisionOf: words.optional(),
      supersededDescriptions: z.array(words).max(100).optional(),
      revision: z
        .object({
          count: z.number(),
          replacedDescription: words.optional(),
          replacedPassages: z.array(words).max(100).optional(),
        })
        .optional(),
    })
    .optional(),
});

export type Telling = z.infer<typeof telling>;

const failureKind = z.enum(['invalid-arguments', 'unresolved']);

export type FailureKind = z.infer<typeof failureKind>;

/** A failure that a tool raises on purpose. Its kind is a plain field, so it survives the wire. */
export class ToolFailure extends Error {
  constructor(
    readonly failureKind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

export function failureKindOf(error: unknown): FailureKind | undefined {
  return failureKind.safeParse(Object(error).failureKind).data;
}
