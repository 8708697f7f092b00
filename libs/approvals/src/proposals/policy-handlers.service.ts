import { Injectable } from '@nestjs/common';
import type { Proposal } from '#libs/plugin-sdk';

/** A plugin's `policies`, with their context and deadline already bound. What they answer is unchecked. */
export interface PolicyCalls {
  apply?: (proposal: Proposal) => Promise<unknown>;
  revoke?: (proposal: Proposal) => Promise<unknown>;
  applied?: (since: Date) => Promise<unknown>;
}

@Injectable()
export class PolicyHandlers {
  private readonly byPlugin = new Map<string, PolicyCalls>();

  /** Returns its undo, which leaves the handler of a newer version in place. */
  register(plugin: string, calls: PolicyCalls): () => void {
    this.byPlugin.set(plugin, calls);
    return () => {
      if (this.byPlugin.get(plugin) === calls) this.byPlugin.delete(plugin);
    };
  }

  of(plugin: string): PolicyCalls | undefined {
    return this.byPlugin.get(plugin);
  }
}
