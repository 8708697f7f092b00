/** A run that a plugin starts by itself. */
export interface RunRequest {
  agentId: string;
  /** Up to 32,000 characters. It counts as untrusted text, so no standing permission answers in the run. */
  prompt: string;
  /** Up to 500 characters. Make it from the row that the run is about, and never from the time. */
  dedupKey: string;
  /** Runs of one agent with the same hint share a conversation. */
  conversationHint?: string;
}

/** Up to 500 values of one key of a reminder's context. */
export interface ReminderQuery {
  contextKey: string;
  values: string[];
}

/** Work for agents while the owner is away. */
export interface ScheduleArea {
  /**
   * Starts a run, unless the plugin has used this `dedupKey` before. Throws for an agent that does not exist, and
   * past 300 runs in an hour. It cannot join a transaction: call it after the commit.
   */
  enqueueRun(request: RunRequest): Promise<void>;
  /** Which of the values have a pending reminder on one of up to 400 days, each `YYYY-MM-DD` where the owner is. */
  remindersFor(query: ReminderQuery, days: string[]): Promise<{ value: string; day: string }[]>;
}
