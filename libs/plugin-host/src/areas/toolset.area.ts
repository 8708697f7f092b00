import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { RecordStore } from '#libs/database';
import { type HostCall, parseInput, Refusal } from '#libs/kernel';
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

  viewFor({ name }: { name: string }, call: HostCall): ToolsetAreas {
    const inFlight = (): HostCall & { agentId: string } => {
      const { agentId } = call;
      if (agentId === undefined) throw new Refusal('invalid', 'The call has ended, and its turn with it.');
      return { ...call, agentId };
    };
    return {
      records: this.records.viewFor(name, call),
      turn: {
        facts: async () => this.turns.of(inFlight()),
        settings: async () => this.settings.valuesFor(name, inFlight().agentId),
        findWorkUnit: async (given) =>
          this.turns.findWorkUnit(inFlight(), parseInput('The reference', reference, given)),
      },
    };
  }
}
