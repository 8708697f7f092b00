import { Injectable } from '@nestjs/common';
import { clip, type Json, Refusal } from '#libs/kernel';
import { referencesOf } from '#libs/plugin-sdk';
import { ToolGate, type ToolOutcome } from '#libs/tools';
import { ScreenRegistry } from '../screen-registry.service.js';

@Injectable()
export class PageActs {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly gate: ToolGate,
  ) {}

  /** As the owner, and only through a tool that one of the plugin's pages names. */
  async act(plugin: string, tool: string, args: Json): Promise<ToolOutcome> {
    const references = this.registry.get(plugin)?.pages.flatMap(referencesOf) ?? [];
    if (!references.some(({ kind, name }) => kind === 'tool' && name === tool))
      throw new Refusal('not-found', `No page of ${clip(plugin, 64)} names the tool ${clip(tool, 200)}.`);
    return this.gate.call(tool, args, { kind: 'owner' });
  }
}
