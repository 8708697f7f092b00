import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { RecordBackend } from '#libs/collections';
import { RecordStore } from '#libs/database';
import { clip, type HostCall, parseInput, Refusal } from '#libs/kernel';
import type { PluginDescriptor } from '#libs/plugin-guest';
import type { ToolsetAreas } from '#libs/plugin-wire';
import { ToolSettings } from '#libs/tool-settings';
import { TurnFacts } from '#libs/work';

const reference = z.string();

@Injectable()
export class ToolsetAreaProvider {
  constructor(
    private readonly records: RecordStore,
    private readonly settings: ToolSettings,
    private readonly turns: TurnFacts,
  ) {}

  viewFor({ name, toolset }: Pick<PluginDescriptor, 'name' | 'toolset'>, call: HostCall): ToolsetAreas {
    const inFlight = (): HostCall & { agentId: string } => {
      const { agentId } = call;
      if (agentId === undefined) throw new Refusal('invalid', 'The call has ended, and its turn with it.');
      return { ...call, agentId };
    };
    const backendFor = (collection: string): RecordBackend => {
      if (toolset?.collections.includes(collection)) return this.records.viewFor(name, inFlight());
      throw new Refusal(
        'invalid',
        `${name} declared no collection ${clip(String(collection), 80)} when it was installed`,
      );
    };
    return {
      records: {
        find: async (collection, ...rest) => backendFor(collection).find(collection, ...rest),
        insert: async (collection, ...rest) => backendFor(collection).insert(collection, ...rest),
        replace: async (collection, ...rest) => backendFor(collection).replace(collection, ...rest),
        remove: async (collection, ...rest) => backendFor(collection).remove(collection, ...rest),
      },
      turn: {
        facts: async () => this.turns.of(inFlight()),
        settings: async () => this.settings.valuesFor(name, inFlight().agentId),
        findWorkUnit: async (given) =>
          this.turns.findWorkUnit(inFlight(), parseInput('The reference', reference, given)),
      },
    };
  }
}
