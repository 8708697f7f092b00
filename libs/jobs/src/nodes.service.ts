import { readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { Injectable } from '@nestjs/common';
import { isProcessAlive } from '#libs/kernel';
import { QueueConnections } from './queue-connections.service.js';

export const HEARTBEAT_MS = 2_000;
const SILENCE_LIMIT = '10 seconds';

interface NodeRow {
  id: string;
  machine: string;
  pid: number;
  isSilent: boolean;
}

/** Which servers are alive. Times are the database's, the one clock that they all share. */
@Injectable()
export class Nodes {
  private readonly machine = machineName();

  constructor(private readonly connections: QueueConnections) {}

  async beat(id: string): Promise<void> {
    await this.connections.query(
      `insert into steward.nodes (id, machine, pid, beat_at) values ($1, $2, $3, now())
       on conflict (id) do update set beat_at = now()`,
      [id, await this.machine, process.pid],
    );
  }

  /** On this machine a death is known at once, so a restart need not wait out the silence. */
  async findDead(): Promise<string[]> {
    const here = await this.machine;
    const { rows: nodes } = await this.connections.query<NodeRow>(
      `select id, machine, pid, beat_at < now() - $1::interval as "isSilent" from steward.nodes
       union all
       -- One that took a job and died before its first beat.
       select distinct locked_by, '', 0, true from graphile_worker.jobs
       where locked_at < now() - $1::interval and locked_by not in (select id from steward.nodes)`,
      [SILENCE_LIMIT],
    );
    const dead = nodes.filter(
      ({ machine, pid, isSilent }) => isSilent || (machine === here && !isProcessAlive(pid)),
    );
    return dead.map(({ id }) => id);
  }

  /**
   * A job that ends while the database is away stays locked by its live node: graphile-worker tries only
   * once to record the ending, and has no public way to release a single job.
   */
  async releaseForgotten(id: string, jobsInHand: string[]): Promise<void> {
    await this.connections.query(
      `update graphile_worker._private_jobs set locked_at = null, locked_by = null
       where locked_by = $1 and locked_at < now() - $2::interval and id <> all($3::bigint[])`,
      [id, SILENCE_LIMIT, jobsInHand],
    );
  }

  /** Hands their jobs back to the queue. */
  async retire(ids: string[]): Promise<void> {
    await this.connections.query(
      `with retired as (delete from steward.nodes where id = any($1))
       select graphile_worker.force_unlock_workers($1)`,
      [ids],
    );
  }
}

/** Containers can share a host name, and still not see each other's processes. */
async function machineName(): Promise<string> {
  const pidNamespace = process.platform === 'linux' ? await readlink('/proc/self/ns/pid') : '';
  return `${hostname()} ${pidNamespace}`;
}
