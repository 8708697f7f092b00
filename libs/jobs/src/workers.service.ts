import { setMaxListeners } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Logger as WorkerLogger, runTaskList, type Task, type WorkerPool } from 'graphile-worker';
import { Logger } from '#libs/kernel';
import { JobQueue } from './job-queue.service.js';
import type { JobHandler } from './job.js';
import { Nodes } from './nodes.service.js';
import { QueueConnections } from './queue-connections.service.js';

/** A job spends nearly all of its time waiting for a model or a tool. */
const CONCURRENCY = 32;
const GRACE_MS = 10_000;

/** This node's share of the queue. */
@Injectable()
export class Workers {
  private readonly stopping = new AbortController();
  private readonly outOfTime = new AbortController();
  private readonly jobsInHand = new Set<{ id: string }>();
  private pool: WorkerPool | undefined;

  constructor(
    private readonly connections: QueueConnections,
    private readonly queue: JobQueue,
    private readonly nodes: Nodes,
    private readonly logger: Logger,
  ) {
    setMaxListeners(CONCURRENCY, this.stopping.signal, this.outOfTime.signal);
  }

  get isTakingJobs(): boolean {
    return this.pool !== undefined && !this.stopping.signal.aborted;
  }

  /** Its row in `nodes`, which goes when this server stops or is found dead. */
  get nodeId(): string | undefined {
    return this.isTakingJobs ? this.pool?.id : undefined;
  }

  /** Starts the workers if they are not running, shows this node alive, and takes over from dead ones. */
  async beat(): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const pool = (this.pool ??= this.startPool());
    await this.nodes.beat(pool.id);
    // With every worker busy, the jobs that wait in the local queue would look forgotten.
    if (this.jobsInHand.size < CONCURRENCY) {
      await this.nodes.releaseForgotten(
        pool.id,
        Array.from(this.jobsInHand, ({ id }) => id),
      );
    }
    const dead = await this.nodes.findDead();
    if (dead.length === 0) return;
    await this.nodes.retire(dead);
    this.logger.info('Took over the work of a server that is gone', { nodes: dead });
    pool.nudge(CONCURRENCY);
  }

  async stop(): Promise<void> {
    const { pool } = this;
    const drained = pool?.gracefulShutdown();
    const reason = new DOMException('Steward was shut down.', 'AbortError');
    this.stopping.abort(reason);
    const grace = setTimeout(() => this.outOfTime.abort(reason), GRACE_MS);
    try {
      await drained;
      if (pool) await this.nodes.retire([pool.id]);
    } catch (error) {
      this.logger.warn('The queue did not stop cleanly. The next start takes its jobs over', { err: error });
    } finally {
      clearTimeout(grace);
      await this.connections.end();
    }
  }

  private startPool(): WorkerPool {
    const tasks = this.queue.handlers.entries().map(([name, handler]) => [name, this.taskOf(handler)]);
    const logger = new WorkerLogger(() => (level, message) => {
      if (level === 'error') this.logger.error(message);
    });
    // The local queue polls once for all the workers, in place of once for each.
    const preset = { worker: { concurrentJobs: CONCURRENCY, localQueue: { size: CONCURRENCY } } };
    const pool = runTaskList(
      { preset, logger, noHandleSignals: true },
      Object.fromEntries(tasks),
      this.connections,
    );
    // A pool can end unasked. The next beat then starts another.
    void pool.promise
      .catch((error: unknown) => this.logger.error('The queue stopped', { err: error }))
      .then(() => (this.pool = undefined));
    return pool;
  }

  private taskOf(handler: JobHandler<never>): Task {
    return async (payload, { job }) => {
      const signals = { stopping: this.stopping.signal, outOfTime: this.outOfTime.signal };
      this.jobsInHand.add(job);
      try {
        await handler(payload as never, { id: job.id, attempt: job.attempts, ...signals });
      } finally {
        this.jobsInHand.delete(job);
      }
    };
  }
}
