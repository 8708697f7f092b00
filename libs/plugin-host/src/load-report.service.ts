import { Injectable } from '@nestjs/common';
import type { PluginIdentity } from '#libs/plugin-runtime';

export interface PluginStatus extends Omit<PluginIdentity, 'uses'> {
  state: 'ok' | 'failed';
  problem: string | null;
  tools: string[];
}

/** What became of each plugin. */
@Injectable()
export class LoadReport {
  private readonly statuses = new Set<PluginStatus>();

  /** Returns the undo. */
  add(status: PluginStatus): () => void {
    this.statuses.add(status);
    return () => this.statuses.delete(status);
  }

  list(): PluginStatus[] {
    return [...this.statuses].toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  }
}
