import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { killGroup, messageOf, watchMemory, withDeadline } from '#libs/kernel';
import { type Handlers, type Launch, Peer } from '#libs/plugin-wire';
import { CutOff } from '#libs/tools';
import { INFO_FD } from '../sandbox/command-line.js';
import { Output } from './output.js';

const LAUNCH_LIMIT_MS = 10_000;
const MAX_UNREAD_BYTES = 256 * 1024 * 1024;

/** All that it takes to start a plugin's process. */
export interface Recipe {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** The command is bubblewrap, and Node is its child. */
  isWrapped: boolean;
  folder: string;
  launch: Launch;
  memoryMebibytes: number;
  idleMs: number;
}

export interface ChildHandlers extends Handlers {
  /** A line that the plugin printed. */
  output(line: string): void;
}

/** An operating-system process that speaks the protocol, and is killed if it breaks a limit. */
export class Child {
  readonly peer: Peer;
  readonly output: Output;
  /** What it did wrong, or null if the host had finished with it. */
  readonly ended: Promise<string | null>;
  private readonly ending = Promise.withResolvers<string | null>();
  private readonly exit = Promise.withResolvers<void>();
  private readonly process: ChildProcess;
  private hasEnded = false;

  constructor(recipe: Recipe, handlers: ChildHandlers) {
    const [program = '', ...args] = recipe.command;
    // Its own process group, so that whatever a trusted plugin starts ends with it.
    this.process = spawn(program, args, {
      cwd: recipe.folder,
      env: recipe.env,
      detached: true,
      stdio: Array.from({ length: recipe.isWrapped ? INFO_FD + 1 : INFO_FD }, () => 'pipe' as const),
    });
    this.ended = this.ending.promise;
    this.peer = new Peer((bytes) => this.write(bytes), handlers);
    this.output = new Output((line) => handlers.output(line));
    this.listen();
    void this.limitMemory(recipe);
  }

  get isAlive(): boolean {
    return !this.hasEnded;
  }

  /** The first request, which imports the plugin. */
  async launch(method: 'describe' | 'start', launch: Launch): Promise<unknown> {
    try {
      return await withDeadline(LAUNCH_LIMIT_MS, () => this.peer.request(method, launch));
    } catch (cause) {
      // Not a `CutOff`, since no call had been handed over.
      throw new Error(messageOf(cause), { cause });
    }
  }

  /** Waits until the process has read what it was sent. Rejects if it ends first. */
  async drained(): Promise<void> {
    const { stdin } = this.process;
    await new Promise((resolve, reject) =>
      stdin?.write('', (error) => (error ? reject(error) : resolve(null))),
    );
  }

  /** Every request in flight is rejected as cut off. */
  async stop(fault: string | null = null): Promise<void> {
    if (this.hasEnded) return this.exit.promise;
    this.hasEnded = true;
    this.ending.resolve(fault);
    this.peer.end(new CutOff(fault ? `The plugin was stopped. ${fault}.` : 'The plugin was stopped.'));
    killGroup(this.process.pid);
    for (const stream of this.process.stdio) stream?.destroy();
    return this.exit.promise;
  }

  private listen(): void {
    const { stdin, stdout, stderr } = this.process;
    stdout?.on('data', (chunk: Buffer) => this.guarded(() => this.peer.receive(chunk)));
    stderr?.on('data', (chunk: Buffer) => this.guarded(() => this.output.take(chunk)));
    // A broken pipe is followed by the exit, which says more.
    for (const stream of [stdin, stdout, stderr]) stream?.on('error', () => undefined);
    this.process.on('error', (error) => {
      this.exit.resolve();
      void this.stop(`Its process could not be started: ${error.message}`);
    });
    this.process.on('exit', (status, signal) => {
      this.exit.resolve();
      // One more turn of the loop reads what it wrote last. Waiting for the pipes to close could be for ever.
      setImmediate(() => void this.stop(this.output.explainExit(signal ?? `status ${status}`)));
    });
  }

  private guarded(read: () => void): void {
    try {
      read();
    } catch (error) {
      void this.stop(messageOf(error));
    }
  }

  private write(bytes: Buffer): void {
    const { stdin } = this.process;
    if (stdin && stdin.writableLength < MAX_UNREAD_BYTES) stdin.write(bytes);
    else void this.stop('It stopped reading what the host sent');
  }

  private async limitMemory({ isWrapped, memoryMebibytes }: Recipe): Promise<void> {
    const pid = isWrapped ? await this.wrappedPid() : this.process.pid;
    if (pid === undefined) return;
    const unwatch = watchMemory(pid, memoryMebibytes, () => {
      void this.stop(`It used more than its ${memoryMebibytes} MiB of memory`);
    });
    await this.ended;
    unwatch();
  }

  /** Undefined when bubblewrap failed before it started anything. */
  private async wrappedPid(): Promise<number | undefined> {
    const info = await json(this.process.stdio[INFO_FD] as Readable).catch(() => ({}));
    return (info as { 'child-pid'?: number })['child-pid'];
  }
}
