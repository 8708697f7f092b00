import type { Coalesce, OpenAction, Periodic } from '#libs/plugin-sdk';
import type { Timetable } from '../missions/index.js';

export interface HostSentinel extends Periodic {
  coalesce?: Coalesce;
  /** Answers a `SentinelResult`, which is checked. It must settle only once its code has stopped. */
  run(signal: AbortSignal): Promise<unknown>;
}

export interface HostSource extends Periodic {
  /** With one, it runs at those instants and no others. Any that were missed are made up for by one run. */
  timetable?: Timetable;
  run(signal: AbortSignal): Promise<unknown>;
  /** Lasts until the signal aborts, and rejects if the watch breaks before that. */
  watch?: (signal: AbortSignal) => Promise<void>;
}

export interface WatcherSet {
  sentinels?: HostSentinel[];
  sources?: HostSource[];
  /** The path of the dashboard that an `open` action of theirs leads to. */
  routeTo?: (target: Pick<OpenAction, 'page' | 'item'>) => string;
}

export type WatcherKind = 'sentinel' | 'source';

export interface Watcher extends HostSentinel, HostSource, Pick<WatcherSet, 'routeTo'> {
  kind: WatcherKind;
  /** A plugin, or a family of the host's own tools. */
  owner: string;
}
