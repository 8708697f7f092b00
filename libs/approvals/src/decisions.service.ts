import { Injectable } from '@nestjs/common';
import { Transactions } from '#libs/database';
import { Clock, Refusal } from '#libs/kernel';
import type { Action } from './action.entity.js';
import { ActionsService } from './actions.service.js';
import { pickChoices } from './choices.js';
import { PermissionsService } from './permissions.service.js';

interface Approval {
  argsHash?: string;
  choices?: Record<string, string>;
  remember?: 'conversation' | 'always';
}

interface Rejection {
  argsHash?: string;
  reason?: string;
}

/** The owner's answers. Of two that race, one wins and the other is told so. */
@Injectable()
export class DecisionsService {
  constructor(
    private readonly actions: ActionsService,
    private readonly permissions: PermissionsService,
    private readonly transactions: Transactions,
    private readonly clock: Clock,
  ) {}

  async approve(id: string, { argsHash, choices = {}, remember }: Approval): Promise<Action> {
    const action = await this.undecided(id, argsHash);
    if (remember && !action.canRemember) {
      throw new Refusal(
        'invalid',
        `This call of ${action.tool} can be approved only once, and not remembered.`,
      );
    }
    const picked = pickChoices(action.choices, choices);
    return this.transactions.run(async (tx) => {
      const approved = won(
        await this.actions.move(tx, action, { state: 'approved', picked, decidedAt: this.clock.now() }),
      );
      if (remember) await this.permissions.remember(tx, action, remember);
      return approved;
    });
  }

  async reject(id: string, { argsHash, reason }: Rejection): Promise<Action> {
    const action = await this.undecided(id, argsHash);
    const change = { state: 'rejected', note: reason?.trim() || null, decidedAt: this.clock.now() } as const;
    return won(await this.transactions.run((tx) => this.actions.move(tx, action, change)));
  }

  /** Records what the owner found out about an effect that was in doubt. Nothing runs again. */
  async resolve(id: string, state: 'succeeded' | 'failed'): Promise<Action> {
    const action = await this.actions.get(id);
    if (action.state !== 'unknown') {
      throw new Refusal(
        'conflict',
        `Only an unknown outcome can be resolved, and this one is ${action.state}.`,
      );
    }
    const note = `${action.note} The owner checked, and marked it as ${state}.`;
    return won(await this.transactions.run((tx) => this.actions.move(tx, action, { state, note })));
  }

  private async undecided(id: string, argsHash: string | undefined): Promise<Action> {
    const action = await this.actions.get(id);
    if (action.state !== 'pending')
      throw new Refusal('conflict', `This request is already decided: ${action.state}.`);
    if (action.expiresAt <= this.clock.now()) {
      await this.actions.expire(action);
      throw new Refusal('conflict', 'This request has expired. Ask the agent again.');
    }
    if (argsHash !== undefined && argsHash !== action.argsHash) {
      throw new Refusal('conflict', 'The hash is not that of this request. Read it again before deciding.');
    }
    return action;
  }
}

function won(moved: Action | undefined): Action {
  if (!moved) throw new Refusal('conflict', 'This request is already decided: another answer came first.');
  return moved;
}
