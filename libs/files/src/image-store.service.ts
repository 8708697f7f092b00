import { hash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import writeFileAtomic from 'write-file-atomic';
import { Clock, Config, newId, Refusal } from '#libs/kernel';
import { StoredFile } from './stored-file.entity.js';

export const MAX_IMAGE_MEBIBYTES = 10;

/** What every provider reads. None of them can carry a script. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

@Injectable()
export class ImageStore {
  constructor(
    @InjectRepository(StoredFile) private readonly files: Repository<StoredFile>,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  /** The type is read from the bytes, whatever the sender called them. */
  async save(bytes: Buffer): Promise<StoredFile> {
    if (bytes.length > MAX_IMAGE_MEBIBYTES * 1024 * 1024) {
      throw new Refusal('too-large', `The image is larger than the limit of ${MAX_IMAGE_MEBIBYTES} MiB.`);
    }
    const { fileTypeFromBuffer } = await import('file-type');
    const { mime = '' } = (await fileTypeFromBuffer(bytes)) ?? {};
    if (!IMAGE_TYPES.includes(mime))
      throw new Refusal('invalid', 'The file is not a PNG, JPEG, GIF or WebP image.');

    const file = {
      id: newId(),
      mime,
      sizeBytes: bytes.length,
      sha256: hash('sha256', bytes),
      createdAt: this.clock.now(),
    };
    await mkdir(this.config.path('files'), { recursive: true, mode: 0o700 });
    await writeFileAtomic(this.config.path('files', file.sha256), bytes, { mode: 0o600 });
    await this.files.insert(file);
    return file;
  }

  async get(id: string): Promise<StoredFile> {
    const file = await this.files.findOneBy({ id });
    if (!file) throw new Refusal('not-found', `There is no file ${id}.`);
    return file;
  }

  async read(id: string): Promise<{ mime: string; bytes: Buffer }> {
    const { mime, sha256 } = await this.get(id);
    return { mime, bytes: await readFile(this.config.path('files', sha256)) };
  }
}
