import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, type Repository } from 'typeorm';
import { z } from 'zod';
import { Transactions } from '#libs/database';
import { clean, newId, Refusal } from '#libs/kernel';
import { type CallFacts, PLUGIN_NAME } from '#libs/plugin-sdk';
import { type Caller, Exchanges } from '#libs/runs';
import { ItemLedger } from '../queue/item-ledger.service.js';
import { Item, type Phase } from '../queue/item.entity.js';
import { Draft } from './draft.entity.js';
import { pluginFiles, tidied } from './files.js';
import { type Verdict, Workbench } from './workbench.service.js';

const MAX_WAITING = 20;
const MAX_REVISIONS = 20;
const REVISABLE: Phase[] = ['proposed', 'failed'];

export const proposalInput = z.object({
  name: z.string().regex(PLUGIN_NAME, 'must be a lower-case name, such as tides'),
  why: z.string().trim().min(1).max(1_000).describe('For the owner: what it does'),
  files: pluginFiles.describe('All of them, each time'),
  id: z.uuid().optional().describe('Of the proposal that this revises'),
});

export type Proposal = z.infer<typeof proposalInput>;

/** Takes an agent's files, checks them, and keeps them with the verdict. It installs nothing. */
@Injectable()
export class Proposer {
  constructor(
    @InjectRepository(Item) private readonly items: Repository<Item>,
    private readonly workbench: Workbench,
    private readonly ledger: ItemLedger,
    private readonly exchanges: Exchanges,
    private readonly transactions: Transactions,
  ) {}

  async propose(proposal: Proposal, call: CallFacts): Promise<Draft> {
    const { agentId, conversationId } = call;
    if (!agentId || !conversationId)
      throw new Refusal('invalid', 'Only an agent can propose a plugin, in a conversation.');
    const files = tidied(proposal.files);
    return this.workbench.oneAtATime(async () => {
      const earlier = await this.earlierOf(proposal, agentId, conversationId);
      if (earlier?.phase !== 'proposed') await this.refuseTooMany();
      const id = earlier?.id ?? newId();
      const verdict = await this.workbench.check({ id, name: proposal.name, agentId, files });
      return this.transactions.run(async (tx) =>
        this.keep(await this.exchanges.lockCaller(tx, call), proposal, { id, files, ...verdict }),
      );
    });
  }

  /** Without an id, a proposal revises the undecided one of its name. Another conversation's is out of reach. */
  private async earlierOf({ id, name }: Proposal, askedBy: string, askedIn: string): Promise<Item | null> {
    const own = { kind: 'plugin', askedBy, askedIn, phase: In(REVISABLE) } as const;
    const earlier = await this.items.findOne({
      where: { ...own, ...(id ? { id } : { title: name }) },
      order: { id: 'DESC' },
    });
    if (id && !earlier) throw notRevisable();
    return earlier;
  }

  private async refuseTooMany(): Promise<void> {
    if ((await this.items.countBy({ kind: 'plugin', phase: 'proposed' })) < MAX_WAITING) return;
    throw new Refusal(
      'too-many',
      `${MAX_WAITING} proposed plugins wait for the owner, who has to decide some first.`,
    );
  }

  private async keep(
    { tx, run, conversation }: Caller,
    { name, why }: Proposal,
    checked: Omit<Draft, 'revision'>,
  ): Promise<Draft> {
    const { id, offer } = checked;
    const phase: Phase = offer ? 'proposed' : 'failed';
    const words = { phase, title: name, detail: clean(why), untrusted: conversation.untrusted };
    const parties = { askedBy: run.agentId, askedIn: conversation.id };
    const known = (await tx.manager.existsBy(Item, { id })) ? await this.ledger.lock(tx, { id }) : null;
    if (known && !REVISABLE.includes(known.phase)) throw notRevisable();
    const revision = known ? (await tx.manager.findOneByOrFail(Draft, { id })).revision + 1 : 1;
    if (revision > MAX_REVISIONS) {
      throw new Refusal(
        'too-many',
        `It has had ${MAX_REVISIONS} revisions. Tell the owner what does not work.`,
      );
    }

    const note = `${run.agentId} wrote revision ${revision}. ${noteOn(checked)}`;
    if (known) await this.ledger.move(tx, known, words, note);
    const item = known ?? (await this.ledger.open(tx, { id, kind: 'plugin', ...words, ...parties }, note));
    const draft = await tx.manager.save(Draft, { ...checked, revision });
    if (offer) {
      const title = `${run.agentId} proposes the plugin ${name}`;
      const text = `${item.detail}\n\nNothing is installed until you have read it and applied it.`;
      await this.ledger.tellOwner(tx, item, { kind: 'report', title, text, agentId: run.agentId });
    }
    return draft;
  }
}

export function noteOn({ faults }: Pick<Verdict, 'faults'>): string {
  if (faults.length === 0) return 'It passed the checks.';
  const listed = faults.map(({ file, problem }) => `${file}: ${problem}`);
  return `It has ${faults.length === 1 ? 'a fault' : `${faults.length} faults`}. ${listed.join(' ')}`;
}

function notRevisable(): Refusal {
  return new Refusal(
    'conflict',
    'That proposal is decided, or is not yours in this conversation. Leave out the id.',
  );
}
