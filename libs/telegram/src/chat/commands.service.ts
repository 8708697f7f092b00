import { Injectable } from '@nestjs/common';
import { ActionsService } from '#libs/approvals';
import type { Transaction } from '#libs/database';
import { clip, Clock } from '#libs/kernel';
import { Roster, RunReports, RunStopper } from '#libs/runs';
import type { Bot } from '../bot/bot.entity.js';
import type { StoredUpdate } from '../updates/stored-update.entity.js';
import { UpdateLine } from '../updates/update-line.service.js';
import { type Command, HELP, switchCommandFor } from './command.js';
import { Replies, TELEGRAM } from './replies.service.js';
import { Threads } from './threads.service.js';

const MAX_CARDS = 5;
const MAX_COUNTED = 100;
const DESCRIPTION_LENGTH = 100;

@Injectable()
export class Commands {
  constructor(
    private readonly threads: Threads,
    private readonly replies: Replies,
    private readonly line: UpdateLine,
    private readonly roster: Roster,
    private readonly runs: RunReports,
    private readonly stopper: RunStopper,
    private readonly actions: ActionsService,
    private readonly clock: Clock,
  ) {}

  async obey(tx: Transaction, bot: Bot, { name, argument }: Command, update: StoredUpdate): Promise<void> {
    switch (name) {
      case 'stop':
        return this.stop(tx, update);
      case 'approve':
      case 'reject':
        return this.showRequests(tx);
      case 'new':
        return this.replies.say(tx, await this.startAfresh(tx, bot));
      case 'status':
        return this.replies.say(tx, await this.status(bot));
      case 'agent':
      case 'agents':
        return this.replies.say(tx, await (argument ? this.switchTo(tx, bot, argument) : this.agents(bot)));
      case 'start':
      case 'help':
        return this.replies.say(tx, HELP);
      default:
        return this.replies.say(tx, `There is no command /${clip(name, 40)}. Send /help to see them.`);
    }
  }

  /** A run that is stopped says so itself. */
  private async stop(tx: Transaction, update: StoredUpdate): Promise<void> {
    const dropped = await this.line.dropMessagesBefore(tx, update);
    const open = (await this.runs.openFrom(TELEGRAM)).map(({ run }) => run);
    const stopped: string[] = [];
    for (const id of new Set(open.map(({ conversationId }) => conversationId))) {
      stopped.push(...(await this.stopper.stopWithin(tx, id)));
    }
    if (dropped > 0) await this.replies.say(tx, 'Stopped. What you had just sent was not passed on.');
    else if (stopped.length === 0)
      await this.replies.say(tx, 'Nothing that you asked for here is under way.');
  }

  /** A typed answer names no request, so it decides none. */
  private async showRequests(tx: Transaction): Promise<void> {
    const waiting = await this.waitingRequests();
    if (waiting.length === 0) return this.replies.say(tx, 'Nothing is waiting for your approval.');
    const rest = waiting.length > MAX_CARDS ? ` These are the newest ${MAX_CARDS}.` : '';
    await this.replies.say(
      tx,
      `Nothing was decided. Use the buttons under the request that you mean.${rest}`,
    );
    for (const id of waiting.slice(0, MAX_CARDS).toReversed()) {
      await this.replies.showCard(tx, await this.actions.get(id));
    }
  }

  private async startAfresh(tx: Transaction, bot: Bot): Promise<string> {
    const { agentId } = await this.threads.current(bot);
    await this.threads.follow(tx, bot, { agentId });
    return `Your next message starts a new conversation with ${agentId}.`;
  }

  private async switchTo(tx: Transaction, bot: Bot, name: string): Promise<string> {
    const { agent } = await this.roster.ready(name.toLowerCase().replace(/^@/, ''));
    await this.threads.follow(tx, bot, await this.threads.with(bot, agent.id));
    return `You are now talking to ${agent.id}.`;
  }

  private async agents(bot: Bot): Promise<string> {
    const { agentId } = await this.threads.current(bot);
    const lines = (await this.roster.list()).map(({ id, agent, problem }) => {
      const about = problem
        ? 'Held back. See the dashboard.'
        : clip(agent?.description ?? '', DESCRIPTION_LENGTH);
      return `${switchCommandFor(id)}: ${about}`;
    });
    return [`You are talking to ${agentId}. Tap an agent to switch.`, '', ...lines].join('\n');
  }

  private async status(bot: Bot): Promise<string> {
    const { agentId, title } = await this.threads.current(bot);
    const busy = (await this.runs.openFrom(TELEGRAM)).filter(({ actionIds }) => actionIds.length === 0);
    const workers = [...new Set(busy.map(({ run }) => run.agentId))].join(', ');
    const { length: waiting } = await this.waitingRequests();
    return [
      `Agent: ${agentId}`,
      `Conversation: ${title ?? 'a new one'}`,
      `At work: ${workers ? `${workers} (/stop)` : 'nobody'}`,
      `Waiting for your approval: ${waiting > 0 ? `${waiting} (/approve)` : 'nothing'}`,
    ].join('\n');
  }

  /** Their ids, the newest first. */
  private async waitingRequests(): Promise<string[]> {
    const { items } = await this.actions.list({ state: 'pending', limit: MAX_COUNTED });
    return items.filter(({ expiresAt }) => expiresAt > this.clock.now()).map(({ id }) => id);
  }
}
