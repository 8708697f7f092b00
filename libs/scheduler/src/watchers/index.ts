export type { HostSentinel, HostSource, WatcherKind, WatcherSet } from './watcher.js';
export { WatchersModule } from './watchers.module.js';
export { Watchers } from './watchers.service.js';
