import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, Not, type Repository } from 'typeorm';
import { ActionsService, isSettled } from '#libs/approvals';
import { Transactions } from '#libs/database';
import { Clock, type Json, LiveEvents, Refusal } from '#libs/kernel';
import { ToolGate, type ToolOutcome } from '#libs/tools';
import { Errands } from '../../errands/index.js';
import { type Batch, questionOf } from '../findings/errand-of.js';
import { FindingEntity } from '../findings/finding.entity.js';
import { Ledger } from '../ledger/ledger.service.js';
import { Watchers } from '../watchers.service.js';
import { argumentsOf } from './arguments.js';
import { Findings } from './findings.service.js';
import { actionsOf, isOwnTool, revisionOf } from './offers.js';

/** Asking again within the same minute leads to the same conversation. */
const SAME_QUESTION_MS = 60_000;

export interface Step {
  findingId: string;
  index: number;
  revision?: string;
  /** What the owner typed, for a fill. */
  value?: unknown;
}

interface Call {
  finding: FindingEntity;
  tool: string;
  args: Json;
}

/** Carries out the actions that a finding offers. */
@Injectable()
export class AlertActions {
  /** The findings that a request to this server is acting on. */
  private readonly inHand = new Set<string>();

  constructor(
    @InjectRepository(FindingEntity) private readonly rows: Repository<FindingEntity>,
    private readonly findings: Findings,
    private readonly watchers: Watchers,
    private readonly ledger: Ledger,
    private readonly gate: ToolGate,
    private readonly actions: ActionsService,
    private readonly errands: Errands,
    private readonly transactions: Transactions,
    private readonly clock: Clock,
    private readonly events: LiveEvents,
  ) {}

  /** Runs and fills, as the owner. Every step is checked before the first is called. */
  async act(steps: Step[]): Promise<ToolOutcome[]> {
    const ids = steps.map(({ findingId }) => findingId);
    if (ids.some((id) => this.inHand.has(id)))
      throw new Refusal('conflict', 'An action of that finding is under way. Wait for it to end.');
    for (const id of ids) this.inHand.add(id);
    try {
      const calls: Call[] = [];
      for (const step of steps) calls.push(await this.callOf(step));
      const outcomes: ToolOutcome[] = [];
      for (const call of calls) outcomes.push(await this.make(call));
      return outcomes;
    } finally {
      for (const id of ids) this.inHand.delete(id);
    }
  }

  /** The answer comes in the conversation, and as a notification. */
  async ask(ids: string[]): Promise<{ conversationId: string; runId: string }> {
    const batch = (await Promise.all(ids.map((id) => this.open(id)))) as Batch;
    const watcher = this.watchers.get(batch[0].watcherId);
    if (batch.some(({ watcherId }) => watcherId !== watcher.id))
      throw new Refusal('invalid', "Ask about one watcher's findings at a time.");
    const key = `ask:${Math.floor(this.clock.now().getTime() / SAME_QUESTION_MS)}:${ids.toSorted().join()}`;
    return this.transactions.run(async (tx) => {
      const { conversationId, runId, note } = await this.errands.start(tx, {
        ...questionOf(watcher, batch),
        key,
      });
      if (!conversationId || !runId) throw new Refusal('conflict', `Nobody could be asked. ${note}`);
      return { conversationId, runId };
    });
  }

  /** Once an approval that a finding raised is settled, its sentinel looks again. */
  async followUp(): Promise<void> {
    for (const { id, watcherId, actionId } of await this.rows.findBy({ actionId: Not(IsNull()) })) {
      if (!actionId || !isSettled((await this.actions.get(actionId)).state)) continue;
      await this.lookAgain(watcherId);
      await this.rows.update({ id, actionId }, { actionId: null });
      this.events.publish({ type: 'findings.changed' });
    }
  }

  private async callOf({ findingId, index, revision, value }: Step): Promise<Call> {
    const finding = await this.open(findingId);
    const watcher = this.watchers.get(finding.watcherId);
    const action = actionsOf(finding)[index];
    if (!action) throw new Refusal('not-found', `The finding has no action ${index}.`);
    if (revision !== undefined && revision !== revisionOf(action))
      throw new Refusal('conflict', 'The finding has changed since you saw it. Look at it again.');
    if (action.kind !== 'run' && action.kind !== 'fill')
      throw new Refusal('invalid', `Action ${index} is of the kind ${action.kind}, which calls no tool.`);
    if (!isOwnTool(watcher, action.tool))
      throw new Refusal(
        'invalid',
        `${action.tool} is not a tool of ${watcher.owner}, so its finding cannot call it.`,
      );
    await this.refuseWhileAsking(finding);
    return { finding, tool: action.tool, args: argumentsOf(action, value) };
  }

  private async make({ finding: { id, watcherId }, tool, args }: Call): Promise<ToolOutcome> {
    const outcome = await this.gate.call(tool, args, { kind: 'owner' });
    if (outcome.kind === 'done') await this.lookAgain(watcherId);
    if (outcome.kind === 'action') {
      await this.rows.update({ id }, { actionId: outcome.action.id });
      this.events.publish({ type: 'findings.changed' });
    }
    return outcome;
  }

  private async open(id: string): Promise<FindingEntity> {
    const finding = await this.findings.get(id);
    if (finding.resolvedAt) throw new Refusal('conflict', `This is no longer so: ${finding.body.title}`);
    return finding;
  }

  private async refuseWhileAsking({ actionId }: FindingEntity): Promise<void> {
    if (!actionId || isSettled((await this.actions.get(actionId)).state)) return;
    throw new Refusal('conflict', `The finding is waiting for the approval ${actionId}. Decide that first.`);
  }

  private lookAgain(watcherId: string): Promise<void> {
    return this.ledger.note(watcherId, { nextDueAt: this.clock.now() });
  }
}
