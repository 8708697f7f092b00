import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { Config, newId, SetupError } from '#libs/kernel';
import { KEY_BYTES } from './seal.js';

/** The vault's key. It lives in the home, so that a copy of the database alone gives nothing away. */
@Injectable()
export class KeyFile {
  readonly path: string;

  constructor(config: Config) {
    this.path = config.path('vault.key');
  }

  async read(): Promise<Buffer | undefined> {
    return existsSync(this.path) ? this.parse() : undefined;
  }

  async readOrCreate(): Promise<Buffer> {
    if (!existsSync(this.path)) await this.create();
    return this.parse();
  }

  private async parse(): Promise<Buffer> {
    const text = await readFile(this.path, 'utf8');
    const key = Buffer.from(text.trim(), 'hex');
    if (key.length === KEY_BYTES) return key;
    throw new SetupError(
      `${this.path} is damaged. Restore it from a backup, or delete it and enter your API keys again.`,
    );
  }

  /** A link appears whole and never replaces a file, so servers that race all end with the same key. */
  private async create(): Promise<void> {
    const draft = `${this.path}.${newId()}`;
    await writeFile(draft, `${randomBytes(KEY_BYTES).toString('hex')}\n`, { mode: 0o600, flush: true });
    try {
      await link(draft, this.path);
    } catch (error) {
      if (!existsSync(this.path)) throw error;
    } finally {
      await rm(draft);
    }
  }
}
