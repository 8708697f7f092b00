/** What `err` throws. A test can expect it, and read its `failure`. */
export class PluginToolFailureError extends Error {
  override readonly name = 'PluginToolFailureError';

  constructor(readonly failure: { kind: 'invalid-arguments' | 'unresolved'; message: string }) {
    super(failure.message);
  }
}

/** The two failures that a tool may raise. Any other throw ends the run as failed. */
export interface ToolErrors {
  /** Gives the model the message, so that it can try again. */
  invalidArguments(message: string): never;
  /** Ends the run, and tells the owner that the effect may or may not have happened. */
  unresolved(message: string): never;
}

/** The `err` of a tool's context, for a helper that has no context at hand. */
export const toolErrors: ToolErrors = {
  invalidArguments(message) {
    throw new PluginToolFailureError({ kind: 'invalid-arguments', message });
  },
  unresolved(message) {
    throw new PluginToolFailureError({ kind: 'unresolved', message });
  },
};
