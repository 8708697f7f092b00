import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Raw, Repository } from 'typeorm';
import { newestFirst, searchQuery, type Transaction } from '#libs/database';
import { type Page, type PageRequest, Refusal } from '#libs/kernel';
import type { FileKind } from '#libs/plugin-sdk';
import { mimeOf } from './file-facts.js';
import { FileKeeper } from './file-keeper.service.js';
import { StoredFile } from './stored-file.entity.js';

export interface LibraryFilter extends PageRequest {
  /** Words of the name or the caption, or the plugin that saved it. */
  q?: string;
  kind?: FileKind;
}

/** The Files library, as the owner sees it: all of it. */
@Injectable()
export class Library {
  constructor(
    @InjectRepository(StoredFile) private readonly files: Repository<StoredFile>,
    private readonly keeper: FileKeeper,
  ) {}

  async list({ q = '', kind, ...page }: LibraryFilter): Promise<Page<StoredFile>> {
    const query = searchQuery(q.replaceAll(/[._]/g, ' '));
    if (q.trim() && !query) return { items: [], next: null };
    const words = query ? Raw((column) => `${column} @@ cast(:query as tsquery)`, { query }) : undefined;
    return newestFirst(this.files, page, { kind, words });
  }

  async upload(
    bytes: Buffer,
    { filename, caption }: { filename: string; caption?: string },
  ): Promise<StoredFile> {
    const { file } = await this.keeper.save({
      bytes,
      mime: await mimeOf(bytes, filename),
      filename,
      caption,
    });
    return file;
  }

  async get(id: string): Promise<StoredFile> {
    const file = await this.files.findOneBy({ id });
    if (!file) throw new Refusal('not-found', `There is no file ${id}.`);
    return file;
  }

  async read(id: string): Promise<{ file: StoredFile; bytes: Buffer }> {
    const file = await this.get(id);
    return { file, bytes: await this.keeper.bytesOf(file) };
  }

  /** The ids of the files that a run's tools saved, in the order of saving. */
  async savedBy({ manager }: Transaction, runId: string): Promise<string[]> {
    const rows: { id: string }[] = await manager.query(
      'select file_id as id from steward.run_files where run_id = $1 order by position',
      [runId],
    );
    return rows.map(({ id }) => id);
  }

  pathOf(file: StoredFile): string {
    return this.keeper.pathOf(file);
  }

  async delete(id: string): Promise<void> {
    await this.keeper.delete(await this.get(id));
  }
}
