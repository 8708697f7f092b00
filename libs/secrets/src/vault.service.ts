import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import type { Transaction } from '#libs/database';
import { Clock, Logger, newId, Scrubber } from '#libs/kernel';
import { KeyFile } from './key-file.js';
import { seal, unseal } from './seal.js';
import { Secret } from './secret.entity.js';

/** Keeps values encrypted at rest. The scrubber knows each one before anyone can be handed it. */
@Injectable()
export class Vault implements OnModuleInit {
  private readonly values = new Map<string, string>();

  constructor(
    @InjectRepository(Secret) private readonly secrets: Repository<Secret>,
    private readonly keyFile: KeyFile,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    const key = await this.keyFile.read();
    for (const secret of await this.secrets.find()) {
      if (key && this.open(key, secret) !== undefined) continue;
      this.logger.warn('A stored secret cannot be decrypted. Restore the key file, or enter it again.', {
        secret: secret.name,
        keyFile: this.keyFile.path,
      });
    }
  }

  /** Returns the id to reveal it by. */
  async store(tx: Transaction, name: string, value: string): Promise<string> {
    this.scrubber.add(name, value);
    const id = newId();
    const sealed = seal(await this.keyFile.readOrCreate(), id, value);
    await tx.manager.insert(Secret, { id, name, sealed, createdAt: this.clock.now() });
    return id;
  }

  /** Undefined when the secret is gone, or the key file is not the one that sealed it. */
  async reveal(id: string): Promise<string | undefined> {
    if (this.values.has(id)) return this.values.get(id);
    const [key, secret] = await Promise.all([this.keyFile.read(), this.secrets.findOneBy({ id })]);
    return key && secret ? this.open(key, secret) : undefined;
  }

  async remove(tx: Transaction, id: string): Promise<void> {
    await tx.manager.delete(Secret, { id });
    tx.afterCommit(() => this.values.delete(id));
  }

  private open(key: Buffer, { id, name, sealed }: Secret): string | undefined {
    const value = unseal(key, id, sealed);
    if (value === undefined) return undefined;
    this.scrubber.add(name, value);
    this.values.set(id, value);
    return value;
  }
}
