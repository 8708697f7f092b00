import { Injectable } from '@nestjs/common';
import { clip, LiveEvents, Refusal } from '#libs/kernel';
import type { Watcher, WatcherSet } from './watcher.js';

/** The sentinels and sources that this server can run. */
@Injectable()
export class Watchers {
  private readonly byId = new Map<string, Watcher>();
  private readonly removalListeners = new Set<(watcher: Watcher) => void>();

  constructor(private readonly events: LiveEvents) {}

  /** Their findings may name only the tools `<owner>.*`. Returns the function that takes them out again. */
  register(owner: string, { sentinels = [], sources = [], routeTo }: WatcherSet): () => void {
    const added: Watcher[] = [
      ...sentinels.map((sentinel) => ({ ...sentinel, kind: 'sentinel' as const, owner, routeTo })),
      ...sources.map((source) => ({ ...source, kind: 'source' as const, owner })),
    ];
    for (const watcher of added) this.byId.set(watcher.id, watcher);
    this.announce(added);
    return () => this.remove(added);
  }

  onRemoval(listener: (watcher: Watcher) => void): void {
    this.removalListeners.add(listener);
  }

  list(): Watcher[] {
    return [...this.byId.values()];
  }

  ids(): string[] {
    return [...this.byId.keys()];
  }

  find(id: string): Watcher | undefined {
    return this.byId.get(id);
  }

  /** An id may leave its plugin's name out, where only one watcher fits. */
  get(id: string): Watcher {
    const fitting = this.list().filter((watcher) => watcher.id === `${watcher.owner}.${id}`);
    const watcher = this.find(id) ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (watcher) return watcher;
    throw new Refusal('not-found', `There is no watcher ${clip(id, 200)}, or its plugin is not loaded.`);
  }

  private remove(watchers: Watcher[]): void {
    for (const watcher of watchers) {
      if (this.byId.get(watcher.id) === watcher) this.byId.delete(watcher.id);
      for (const listener of this.removalListeners) listener(watcher);
    }
    this.announce(watchers);
  }

  private announce(changed: Watcher[]): void {
    if (changed.length === 0) return;
    this.events.publish({ type: 'watchers.changed' });
    this.events.publish({ type: 'findings.changed' });
  }
}
