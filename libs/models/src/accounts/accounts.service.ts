import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { Config, LiveEvents, Refusal } from '#libs/kernel';
import { Vault } from '#libs/secrets';
import type { ModelChoice } from '../model-call.js';
import { AccountBinding } from '../plugins/account-binding.entity.js';
import { StoredAccount } from './account.entity.js';
import { type Account, type Endpoint, ENVIRONMENT_ACCOUNT } from './account.js';
import { type AccountChanges, type AccountDraft, baseUrlOf, endpointOf, keyOf } from './drafts.js';
import { environmentAccountOf } from './environment-account.js';
import { PRESETS } from './presets.js';
import { type Resolution, resolveChoice } from './resolution.js';

const MAX_ACCOUNTS = 50;

@Injectable()
export class AccountsService implements OnModuleInit {
  private readonly environment: Account | undefined;
  private snapshot: Account[] = [];

  constructor(
    @InjectRepository(StoredAccount) private readonly rows: Repository<StoredAccount>,
    private readonly transactions: Transactions,
    private readonly vault: Vault,
    private readonly config: Config,
    private readonly events: LiveEvents,
  ) {
    this.environment = environmentAccountOf(config);
  }

  async onModuleInit(): Promise<void> {
    await this.reload();
  }

  /** Held in memory, because plugins list accounts synchronously. Another server's change shows after a reload. */
  known(): Account[] {
    return this.snapshot;
  }

  async reload(): Promise<void> {
    this.snapshot = await this.list();
  }

  async list(): Promise<Account[]> {
    const rows = await this.rows.find({ order: { name: 'ASC' } });
    const stored = rows.map((row) => this.accountOf(row));
    return this.environment ? [this.environment, ...stored] : stored;
  }

  async get(name: string): Promise<Account> {
    const account = (await this.list()).find((candidate) => candidate.name === name);
    if (!account) throw noSuchAccount(name);
    return account;
  }

  async resolve(choice: ModelChoice): Promise<Resolution> {
    const followsDefault = !choice.account && !choice.provider;
    return resolveChoice(choice, followsDefault && this.environment ? [this.environment] : await this.list());
  }

  /** The account with its key, for making a request. Undefined when the key cannot be decrypted. */
  async endpointOf({ provider, baseUrl, keyId, source }: Account): Promise<Endpoint | undefined> {
    if (source === 'environment') return { provider, baseUrl, key: this.config.environmentAccount?.key };
    if (!keyId) return { provider, baseUrl, key: undefined };
    const key = await this.vault.reveal(keyId);
    return key === undefined ? undefined : { provider, baseUrl, key };
  }

  /** An installation's only account becomes its default. Any other must be asked to. */
  async add(draft: AccountDraft): Promise<Account> {
    const { provider, baseUrl, key } = endpointOf(draft);
    const name = draft.name ?? draft.preset;
    if (name === ENVIRONMENT_ACCOUNT) {
      throw new Refusal('invalid', `The name "${name}" is kept for STEWARD_MODEL_URL. Choose another.`);
    }
    if (draft.isDefault) this.checkDefaultCanMove();
    return this.change(async (tx) => {
      const others = await tx.manager.find(StoredAccount);
      checkRoomFor(name, others);
      const isDefault = draft.isDefault ?? (others.length === 0 && !this.environment);
      if (isDefault) await clearDefault(tx);
      const keyId = await this.storeKey(tx, name, key);
      const row = {
        name,
        provider,
        baseUrl,
        model: draft.model,
        keyId,
        price: draft.price ?? null,
        isDefault,
      };
      await tx.manager.insert(StoredAccount, row);
      return this.accountOf(row);
    });
  }

  async update(name: string, changes: AccountChanges): Promise<Account> {
    const key = keyOf(changes.key);
    const replacesKey = key !== undefined || changes.key === null;
    return this.change(async (tx) => {
      const row = await this.storedIn(tx, name);
      const baseUrl = changes.baseUrl ? baseUrlOf(changes.baseUrl) : row.baseUrl;
      if (baseUrl !== row.baseUrl && row.keyId && !replacesKey) {
        throw new Refusal('invalid', 'A stored key is never sent to a new address. Enter the key again.');
      }
      const { label, needsKey } = PRESETS[row.provider];
      if (needsKey && changes.key === null) throw new Refusal('invalid', `${label} needs an API key.`);
      const changed = {
        baseUrl,
        model: changes.model ?? row.model,
        price: changes.price === undefined ? row.price : changes.price,
        keyId: replacesKey ? await this.storeKey(tx, name, key) : row.keyId,
      };
      await tx.manager.update(StoredAccount, { name }, changed);
      if (replacesKey && row.keyId) await this.vault.remove(tx, row.keyId);
      return this.accountOf(Object.assign(row, changed));
    });
  }

  async makeDefault(name: string): Promise<Account> {
    if (name === this.environment?.name) return this.environment;
    return this.change(async (tx) => {
      const row = await this.storedIn(tx, name);
      this.checkDefaultCanMove();
      await clearDefault(tx);
      await tx.manager.update(StoredAccount, { name }, { isDefault: true });
      return { ...this.accountOf(row), isDefault: true };
    });
  }

  /** Removing the default leaves none: where conversations go next is the owner's to say. */
  async remove(name: string): Promise<void> {
    await this.change(async (tx) => {
      const { keyId } = await this.storedIn(tx, name);
      await tx.manager.delete(StoredAccount, { name });
      await tx.manager.delete(AccountBinding, { account: name });
      if (keyId) await this.vault.remove(tx, keyId);
    });
  }

  /** Changes take turns, since each decides on what the others left: the default, a name, a key's address. */
  private async change<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const result = await this.transactions.run(async (tx) => {
      await tx.manager.query('lock table steward.model_accounts in exclusive mode');
      return work(tx);
    });
    await this.reload();
    this.events.publish({ type: 'accounts.changed' });
    return result;
  }

  private async storedIn(tx: Transaction, name: string): Promise<StoredAccount> {
    if (name === this.environment?.name) {
      throw new Refusal(
        'conflict',
        'This account comes from STEWARD_MODEL_URL. Change it there, and restart.',
      );
    }
    const row = await tx.manager.findOneBy(StoredAccount, { name });
    if (!row) throw noSuchAccount(name);
    return row;
  }

  private async storeKey(tx: Transaction, account: string, key: string | undefined): Promise<string | null> {
    return key === undefined ? null : this.vault.store(tx, `account.${account}`, key);
  }

  private checkDefaultCanMove(): void {
    if (!this.environment) return;
    throw new Refusal(
      'conflict',
      "STEWARD_MODEL_URL sets the default account. Unset it and restart, or name this account in an agent's file.",
    );
  }

  private accountOf({ isDefault, ...row }: StoredAccount): Account {
    return {
      ...row,
      hasKey: row.keyId !== null,
      isDefault: isDefault && !this.environment,
      source: 'stored',
    };
  }
}

function checkRoomFor(name: string, others: StoredAccount[]): void {
  if (others.some((other) => other.name === name)) {
    throw new Refusal('conflict', `There is already an account named "${name}". Choose another name.`);
  }
  if (others.length >= MAX_ACCOUNTS) {
    throw new Refusal('conflict', `Steward keeps up to ${MAX_ACCOUNTS} model accounts. Remove one first.`);
  }
}

async function clearDefault(tx: Transaction): Promise<void> {
  await tx.manager.update(StoredAccount, { isDefault: true }, { isDefault: false });
}

function noSuchAccount(name: string): Refusal {
  return new Refusal('not-found', `There is no model account named "${name}".`);
}
