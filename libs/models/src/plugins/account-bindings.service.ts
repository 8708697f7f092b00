import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Clock, LiveEvents, Refusal } from '#libs/kernel';
import type { Account } from '../accounts/account.js';
import { AccountsService } from '../accounts/accounts.service.js';
import { AccountBinding } from './account-binding.entity.js';

/** Which plugin may use which model account. */
@Injectable()
export class AccountBindings {
  constructor(
    @InjectRepository(AccountBinding) private readonly rows: Repository<AccountBinding>,
    private readonly accounts: AccountsService,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  list(): Promise<AccountBinding[]> {
    return this.rows.find({ order: { account: 'ASC', plugin: 'ASC' } });
  }

  async bind(account: string, plugin: string): Promise<AccountBinding> {
    await this.accounts.get(account);
    const known = await this.rows.findOneBy({ account, plugin });
    if (known) return known;
    const binding = { account, plugin, createdAt: this.clock.now() };
    await this.rows.upsert(binding, ['account', 'plugin']);
    this.events.publish({ type: 'accounts.changed' });
    return binding;
  }

  async unbind(account: string, plugin: string): Promise<void> {
    const { affected } = await this.rows.delete({ account, plugin });
    if (!affected) throw new Refusal('not-found', `The account "${account}" is not bound to ${plugin}.`);
    this.events.publish({ type: 'accounts.changed' });
  }

  async clear(plugin: string): Promise<void> {
    await this.rows.delete({ plugin });
    this.events.publish({ type: 'accounts.changed' });
  }

  async boundAccount(name: string, plugin: string): Promise<Account> {
    const account = await this.accounts.get(name);
    if (await this.rows.existsBy({ account: name, plugin })) return account;
    throw new Refusal(
      'conflict',
      `The account "${name}" is not bound to ${plugin}. The owner can bind it with: steward accounts bind ${name} ${plugin}`,
    );
  }
}
