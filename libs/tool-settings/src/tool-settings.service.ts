import { Injectable } from '@nestjs/common';
import type { Tool } from '#libs/tools';
import type { SettingsDeclaration } from './declaration.js';
import type { SettingValues } from './settings-file.js';
import { SettingsFiles } from './settings-files.service.js';

/** The plugins that take settings, and what the owner has set for them. */
@Injectable()
export class ToolSettings {
  private readonly declarations = new Map<string, SettingsDeclaration>();

  constructor(private readonly files: SettingsFiles) {}

  register(declaration: SettingsDeclaration): () => void {
    const { plugin } = declaration;
    this.declarations.set(plugin, declaration);
    return () => {
      if (this.declarations.get(plugin) === declaration) this.declarations.delete(plugin);
    };
  }

  declarationOf(plugin: string): SettingsDeclaration | undefined {
    return this.declarations.get(plugin);
  }

  plugins(): string[] {
    return [...this.declarations.keys()];
  }

  /** Those of which the grant reaches a tool. */
  heldThrough(granted: Tool[]): string[] {
    return this.plugins().filter((plugin) => granted.some((tool) => tool.plugin === plugin));
  }

  /** The agent's values over those for all agents. The plugin's schema has yet to add its defaults. */
  async valuesFor(plugin: string, agentId: string): Promise<SettingValues> {
    const [shared, own] = await Promise.all([this.files.read(null), this.files.read(agentId)]);
    return { ...shared.get(plugin), ...own.get(plugin) };
  }
}
