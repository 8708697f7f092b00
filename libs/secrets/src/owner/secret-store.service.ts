import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, type FindOptionsWhere, In, MoreThan } from 'typeorm';
import { Action } from '#libs/approvals';
import { type Transaction, Transactions } from '#libs/database';
import {
  Clock,
  hashOf,
  LiveEvents,
  newId,
  type Page,
  pageOf,
  type PageRequest,
  Refusal,
  Scrubber,
} from '#libs/kernel';
import { Vault } from '../vault.service.js';
import { Binding } from './binding.entity.js';
import { Consents } from './consents.service.js';
import type { BindingDraft } from './inputs.js';
import { OwnerSecret } from './owner-secret.entity.js';
import { serves } from './ownership.js';

const MAX_SECRETS = 500;

export interface StoredSecret extends OwnerSecret {
  bindings: Binding[];
}

/** Sees the secret as it stands once no other change can come between, and throws to stop the change. */
export type Guard = (secret: StoredSecret) => void;

/** What becomes of the secrets that a plugin stored: they wait for it, become the owner's, or are destroyed. */
export type OwnSecrets = 'keep' | 'disown' | 'delete';

interface SecretDraft {
  name: string;
  value: string;
  /** Those that it has are kept unless given. */
  bindings?: BindingDraft[];
  storedBy: string | null;
  /** The approved call that brought the value, and so has it among its arguments. */
  actionId?: string;
}

/** The rows of the owner's secrets. Who may change which is for its callers to say. */
@Injectable()
export class SecretStore {
  constructor(
    private readonly dataSource: DataSource,
    private readonly transactions: Transactions,
    private readonly vault: Vault,
    private readonly consents: Consents,
    private readonly scrubber: Scrubber,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  /** By name. */
  all(): Promise<StoredSecret[]> {
    return read(this.dataSource.manager, {});
  }

  async page({ limit, cursor = '' }: PageRequest): Promise<Page<StoredSecret>> {
    const rows = await read(this.dataSource.manager, { name: MoreThan(cursor) }, limit + 1);
    return pageOf(rows, limit, ({ name }) => name);
  }

  async find(name: string): Promise<StoredSecret | undefined> {
    const [secret] = await read(this.dataSource.manager, { name });
    return secret;
  }

  put({ name, value, bindings, storedBy, actionId }: SecretDraft, guard?: Guard): Promise<void> {
    return this.change(async (tx) => {
      const [old] = await read(tx.manager, { name });
      if (old) guard?.(old);
      else if ((await tx.manager.count(OwnerSecret)) >= MAX_SECRETS) {
        throw new Refusal('conflict', `Steward keeps up to ${MAX_SECRETS} secrets. Delete one first.`);
      }
      const valueId = await this.vault.store(tx, name, value);
      const row = { id: old?.id ?? newId(), name, valueId, storedBy, storedAt: this.clock.now() };
      await tx.manager.upsert(OwnerSecret, row, ['id']);
      if (old) await this.vault.remove(tx, old.valueId);
      if (actionId) await this.scrubCard(tx, actionId);
      if (bindings) await this.setBindings(tx, { ...row, bindings: old?.bindings ?? [] }, bindings);
    });
  }

  /** False when there is no such secret, here and below. */
  async rename(name: string, to: string, guard?: Guard): Promise<boolean> {
    const before = await this.find(name);
    const value = before && (await this.vault.reveal(before.valueId));
    return this.changeOne(name, guard, async (tx, { id, valueId }) => {
      if (to !== name && (await tx.manager.existsBy(OwnerSecret, { name: to }))) {
        throw new Refusal('conflict', `There is already a secret named "${to}". Choose another name.`);
      }
      await tx.manager.update(OwnerSecret, { id }, { name: to });
      if (value === undefined || valueId !== before?.valueId) return;
      // Stored afresh, so that scrubbed text shows the new name.
      await tx.manager.update(OwnerSecret, { id }, { valueId: await this.vault.store(tx, to, value) });
      await this.vault.remove(tx, valueId);
    });
  }

  rebind(name: string, bindings: BindingDraft[], guard?: Guard): Promise<boolean> {
    return this.changeOne(name, guard, (tx, secret) => this.setBindings(tx, secret, bindings));
  }

  delete(name: string, guard?: Guard): Promise<boolean> {
    return this.changeOne(name, guard, (tx, secret) => this.erase(tx, secret));
  }

  /** So that another plugin, installed later under the same name, inherits nothing. */
  release(plugin: string, own: OwnSecrets): Promise<void> {
    return this.change(async (tx) => {
      for (const secret of await read(tx.manager, {})) {
        const kept = secret.bindings.filter((binding) => !serves(plugin, binding));
        if (own === 'delete' && secret.storedBy === plugin && kept.length === 0) await this.erase(tx, secret);
        else if (kept.length < secret.bindings.length) await this.setBindings(tx, secret, kept);
      }
      await this.consents.withdraw(tx, { plugin });
      if (own !== 'keep') await tx.manager.update(OwnerSecret, { storedBy: plugin }, { storedBy: null });
    });
  }

  private async scrubCard({ manager }: Transaction, id: string): Promise<void> {
    const { args, envelope, preview } = await manager.findOneByOrFail(Action, { id });
    await manager.update(
      Action,
      { id },
      {
        args: this.scrubber.json(args),
        envelope: this.scrubber.json(envelope),
        preview: this.scrubber.text(preview),
      },
    );
  }

  private async erase(tx: Transaction, secret: StoredSecret): Promise<void> {
    await this.setBindings(tx, secret, []);
    await tx.manager.delete(OwnerSecret, { id: secret.id });
    await this.vault.remove(tx, secret.valueId);
  }

  /** A binding that stays as it was keeps its row, and with it the owner's answers. */
  private async setBindings(tx: Transaction, secret: StoredSecret, drafts: BindingDraft[]): Promise<void> {
    const oldIds = new Map(secret.bindings.map((binding) => [identityOf(binding), binding.id]));
    const rows = drafts.map(({ kind, target, rule }, position) => {
      const id = oldIds.get(identityOf({ kind, target, rule })) ?? newId();
      return { id, secretId: secret.id, position, kind, target, rule };
    });
    const bindingIds = [...oldIds.values()].filter((id) => !rows.some((row) => row.id === id));
    await tx.manager.find(Binding, { where: { id: In(bindingIds) }, lock: { mode: 'pessimistic_write' } });
    await this.consents.withdraw(tx, { bindingIds });
    await tx.manager.delete(Binding, { id: In(bindingIds) });
    if (rows.length > 0) await tx.manager.upsert(Binding, rows, ['id']);
  }

  private changeOne(
    name: string,
    guard: Guard | undefined,
    work: (tx: Transaction, secret: StoredSecret) => Promise<void>,
  ): Promise<boolean> {
    return this.change(async (tx) => {
      const [secret] = await read(tx.manager, { name });
      if (!secret) return false;
      guard?.(secret);
      await work(tx, secret);
      return true;
    });
  }

  /** Changes take turns, since each decides on what the others left: a name, and whose a secret is. */
  private change<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.transactions.run(async (tx) => {
      await tx.manager.query('lock table steward.owner_secrets in exclusive mode');
      tx.afterCommit(() => this.events.publish({ type: 'secrets.changed' }));
      return work(tx);
    });
  }
}

async function read(
  manager: EntityManager,
  where: FindOptionsWhere<OwnerSecret>,
  take?: number,
): Promise<StoredSecret[]> {
  const secrets = await manager.find(OwnerSecret, { where, order: { name: 'ASC' }, take });
  const bindings = await manager.find(Binding, {
    where: { secretId: In(secrets.map(({ id }) => id)) },
    order: { position: 'ASC' },
  });
  const bySecret = Map.groupBy(bindings, ({ secretId }) => secretId);
  return secrets.map((secret) => ({ ...secret, bindings: bySecret.get(secret.id) ?? [] }));
}

function identityOf({ kind, target, rule }: BindingDraft): string {
  return hashOf([kind, target, rule]);
}
