import { Injectable } from '@nestjs/common';
import type { Tool } from './tool.js';

@Injectable()
export class ToolRegistry {
  private readonly tools = new Map<string, Tool>();

  /** Registers all of them or none. Returns the undo. */
  register(tools: Tool[]): () => void {
    const names = new Set<string>();
    for (const { name, plugin, tier, hasTierRule } of tools) {
      if (!name.startsWith(`${plugin}.`)) throw new Error(`The tool ${name} must be named ${plugin}.<what>.`);
      if (names.has(name) || this.tools.has(name)) throw new Error(`There is already a tool ${name}.`);
      if (tier === 'draft' && hasTierRule)
        throw new Error(`${name} is a draft and never runs. Remove its tierFor.`);
      names.add(name);
    }
    for (const tool of tools) this.tools.set(tool.name, tool);
    return () => {
      for (const name of names) this.tools.delete(name);
    };
  }

  get(name: string): Tool | undefined {
    return this.tools.get(name);
  }

  /** By name, so that a prompt's list of tools does not depend on the order of loading. */
  list(): Tool[] {
    return [...this.tools.values()].toSorted((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The tools that an agent may hold and a model may hear of. */
  grantable(): Tool[] {
    return this.list().filter(({ ownerOnly }) => !ownerOnly);
  }
}
