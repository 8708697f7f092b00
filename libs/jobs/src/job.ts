/** Names a kind of job, and carries the type of its payload from the sender to the handler. */
export class JobKind<Payload> {
  declare readonly payload: Payload;

  constructor(readonly name: string) {}
}

export interface JobContext {
  /** The same on every attempt. A second attempt means that the first one's node died, or that it threw. */
  id: string;
  attempt: number;
  /** The server has begun to stop. Work that can be picked up again should be put down now. */
  stopping: AbortSignal;
  /** The grace period of the stop is over. */
  outOfTime: AbortSignal;
}

/** It runs at least once for each job, so it must be safe to run again. */
export type JobHandler<Payload> = (payload: Payload, job: JobContext) => Promise<void>;
