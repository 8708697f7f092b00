import { Injectable } from '@nestjs/common';
import type { Tool } from './tool.js';

@Injectable()
export class ToolRegistry {
  private readonly tools = new Map<string, Tool>();
  private readonly disabled = new Set<string>();

  /** Registers all of them or none. Returns the undo. */
  register(tools: Tool[]): () => void {
    const taken = tools.find(({ name }) => this.tools.has(name));
    if (taken) throw new Error(`There is already a tool ${taken.name}.`);
    for (const tool of tools) this.tools.set(tool.name, tool);
    return () => {
      for (const { name } of tools) this.tools.delete(name);
    };
  }

  /** Notes that the owner has switched a plugin off, so that a grant of its tools holds no agent back. */
  markDisabled(plugin: string): () => void {
    this.disabled.add(plugin);
    return () => this.disabled.delete(plugin);
  }

  disabledPlugins(): string[] {
    return [...this.disabled];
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
