import { Injectable } from '@nestjs/common';

interface PluginDocument {
  name: string;
  title: string;
  description: string;
  body: string;
}

export interface PluginSkill extends PluginDocument {
  /** What the procedure calls: namespaces, or single tools. */
  tools: string[];
  references: PluginDocument[];
}

/** The skills that come with the plugins that are being served. */
@Injectable()
export class PluginSkills {
  private readonly byPlugin = new Map<string, PluginSkill[]>();

  /** Returns the undo. */
  register(plugin: string, skills: PluginSkill[]): () => void {
    this.byPlugin.set(plugin, skills);
    return () => {
      if (this.byPlugin.get(plugin) === skills) this.byPlugin.delete(plugin);
    };
  }
}
