import pLimit from 'p-limit';
import type { DbResult, DbTransaction } from '#libs/plugin-sdk';
import { MAX_OPEN_REQUESTS, type Peer } from '#libs/plugin-wire';

/** The host holds the connection, and calls back for the work. So a process that dies commits nothing. */
export class RemoteTransactions {
  private readonly works = new Map<number, () => Promise<void>>();
  private readonly inTurn = pLimit(MAX_OPEN_REQUESTS / 4);
  private lastHandle = 0;

  constructor(private readonly peer: Peer) {}

  async run<Result>(call: number, work: (tx: DbTransaction) => Promise<Result>): Promise<Result> {
    const handle = ++this.lastHandle;
    // What the work returns or throws never leaves this process.
    let outcome: Promise<Result> | undefined;
    let thrown: { error: unknown } | undefined;
    this.works.set(handle, async () => {
      outcome = Promise.try(work, this.transactionOf(handle));
      await outcome.catch((error: unknown) => {
        thrown = { error };
        throw error;
      });
    });
    try {
      await this.inTurn(() => this.peer.request('db.transaction', { call, args: [handle] }));
      return await outcome!;
    } catch (error) {
      throw thrown ? thrown.error : error;
    } finally {
      this.works.delete(handle);
    }
  }

  async work(handle: number): Promise<void> {
    await this.works.get(handle)?.();
  }

  private transactionOf(handle: number): DbTransaction & { toJSON(): object } {
    const oneAtATime = pLimit(1);
    return {
      query: <Row>(...args: unknown[]) =>
        oneAtATime(() => this.peer.request('transaction.query', { handle, args })) as Promise<DbResult<Row>>,
      toJSON: () => ({ transactionHandle: handle }),
    };
  }
}
