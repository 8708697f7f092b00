import { Command, Option, SubCommand } from 'nest-commander';
import type { DecidedProposalDto, ProposalDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { type Columns, fields, paragraphs, table, when } from '../terminal/layout.js';
import { ApiCommand, CommandGroup, PagedCommand } from './base.js';

const COLUMNS: Columns<ProposalDto> = {
  id: ({ id }) => id,
  plugin: ({ payload }) => payload.plugin,
  kind: ({ payload }) => payload.kindLabel,
  state: ({ state, untrusted }) => (untrusted ? `${state}, untrusted` : state),
  why: ({ payload }) => payload.why,
};

function proposalDetails({ payload, provenance, untrusted, ...proposal }: ProposalDto): string {
  const sources = provenance.sources.map(({ tool }) => tool).join(', ') || 'other people';
  const skill =
    payload.plugin === 'learning' ? (payload.params as { summary: string; source: string }) : null;
  const facts = fields({
    Plugin: payload.plugin,
    Kind: payload.kindLabel,
    When: skill ? null : JSON.stringify(payload.matcher),
    Do: skill?.summary ?? `${payload.action} ${JSON.stringify(payload.params)}`,
    Why: payload.why,
    Caution: untrusted ? `Proposed with text from ${sources} in view.` : null,
    Proposed: when(proposal.createdAt),
    Run: provenance.runId,
    State: proposal.decidedBy === 'auto' ? 'kept by the plugin itself' : proposal.state,
    Reason: proposal.reason,
  });
  return paragraphs(facts, skill?.source.trimEnd());
}

@SubCommand({ name: 'list', description: 'List the proposals that wait for you' })
class ListProposals extends PagedCommand {
  async run(_args: string[], { all, plugin }: { all?: boolean; plugin?: string }): Promise<void> {
    const proposals = await this.newest<ProposalDto>('/api/proposals', {
      state: all ? undefined : 'open',
      plugin,
    });
    this.output.result(proposals, table(proposals, COLUMNS, 'There are no such proposals.'));
  }

  @Option({ flags: '--all', description: 'Also those that were kept or discarded' })
  all(): boolean {
    return true;
  }

  @Option({ flags: '--plugin <name>', description: 'Only those of this plugin' })
  plugin(name: string): string {
    return name;
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Show a proposed rule in full' })
class ShowProposal extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const proposal = await this.api.get<ProposalDto>(route`/api/proposals/${id}`);
    this.output.result(proposal, proposalDetails(proposal));
  }
}

@SubCommand({ name: 'keep', arguments: '<id>', description: 'Have the plugin follow the rule' })
class KeepProposal extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const kept = await this.api.post<DecidedProposalDto>(route`/api/proposals/${id}/keep`);
    this.output.result(kept, paragraphs('Kept.', kept.note));
  }
}

abstract class ReasonedCommand extends ApiCommand {
  @Option({ flags: '--reason <text>', description: 'Why, for the record' })
  reason(text: string): string {
    return text;
  }
}

@SubCommand({ name: 'discard', arguments: '<id>', description: 'Turn a proposal down' })
class DiscardProposal extends ReasonedCommand {
  async run([id]: [string], { reason }: { reason?: string }): Promise<void> {
    const discarded = await this.api.post<DecidedProposalDto>(route`/api/proposals/${id}/discard`, {
      reason,
    });
    this.output.result(discarded, 'Discarded.');
  }
}

@SubCommand({
  name: 'take-back',
  arguments: '<id>',
  description: 'Have the plugin drop a rule that was kept',
})
class TakeBackProposal extends ReasonedCommand {
  async run([id]: [string], { reason }: { reason?: string }): Promise<void> {
    const taken = await this.api.post<DecidedProposalDto>(route`/api/proposals/${id}/take-back`, { reason });
    this.output.result(taken, paragraphs('Taken back.', taken.note));
  }
}

@Command({
  name: 'proposals',
  description: 'Decide on the rules that plugins propose, and the skills that agents do',
  subCommands: [ListProposals, ShowProposal, KeepProposal, DiscardProposal, TakeBackProposal],
})
export class ProposalsCommand extends CommandGroup {}
