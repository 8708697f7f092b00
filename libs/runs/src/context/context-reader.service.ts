import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { ToolRegistry } from '#libs/tools';
import type { Turn } from '../loop/turn.js';
import { type Step, Transcripts } from '../transcript/transcripts.service.js';
import { memberView } from './member-view.js';
import { withReplays } from './replays.js';

/** The steps since the last rollover, as the turn's agent is to see them. */
@Injectable()
export class ContextReader {
  constructor(
    private readonly transcripts: Transcripts,
    private readonly agents: AgentFiles,
    private readonly registry: ToolRegistry,
  ) {}

  async read({ lease: { conversation, run } }: Turn): Promise<Step[]> {
    const all = await this.transcripts.context(conversation);
    const seen = conversation.team ? memberView(all, run.agentId, (id) => this.agents.handleOf(id)) : all;
    return withReplays(seen, run.id, (tool) => this.registry.get(tool)?.conduct.isSupersedable ?? false);
  }
}
