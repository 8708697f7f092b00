import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Scrubber } from '#libs/kernel';
import { AgentPackages, type Offer, type PluginDetail, type ProposalSource } from '#libs/plugin-lifecycle';
import { FaultyPlugin, tidyFaults } from '#libs/plugin-store';
import type { Draft } from './draft.entity.js';
import { faultsInFiles, type PluginFile, withFolder } from './files.js';

export interface Workpiece {
  /** The item's. */
  id: string;
  name: string;
  agentId: string;
  files: PluginFile[];
}

export type Verdict = Pick<Draft, 'faults' | 'offer'>;

/** Takes a proposal's files to the sandbox. */
@Injectable()
export class Workbench {
  /** Each turn here starts processes, and may hold a connection to the database meanwhile. */
  readonly oneAtATime = pLimit(1);

  constructor(
    private readonly packages: AgentPackages,
    private readonly scrubber: Scrubber,
  ) {}

  async check(piece: Workpiece): Promise<Verdict> {
    try {
      return {
        faults: [],
        offer: await this.laidOut(piece, (source) => this.packages.examine(piece.name, source)),
      };
    } catch (error) {
      if (error instanceof FaultyPlugin) return { faults: tidyFaults(error.faults), offer: null };
      throw error;
    }
  }

  install(piece: Workpiece, accept: (offer: Offer) => Promise<void>): Promise<PluginDetail> {
    return this.laidOut(piece, (source) => this.packages.install(piece.name, source, accept));
  }

  private async laidOut<T>(
    { id, name, agentId, files }: Workpiece,
    work: (source: ProposalSource) => Promise<T>,
  ): Promise<T> {
    const shown = files.map(({ path, text }) => ({ path, text: this.scrubber.text(text) }));
    const faults = faultsInFiles(shown);
    if (faults.length > 0) throw new FaultyPlugin(name, faults);
    return withFolder(name, files, (path) => work({ kind: 'proposal', id, agentId, path }));
  }
}
