import { Injectable } from '@nestjs/common';
import type { Transaction } from '#libs/database';
import { Refusal } from '#libs/kernel';
import { mimeOf, PLAIN_IMAGE_TYPES } from './file-facts.js';
import { FileKeeper } from './file-keeper.service.js';
import { Library } from './library.service.js';
import type { StoredFile } from './stored-file.entity.js';

export const MAX_IMAGE_MEBIBYTES = 10;

/** The part of the library that a message can carry to a model. */
@Injectable()
export class ImageStore {
  constructor(
    private readonly keeper: FileKeeper,
    private readonly library: Library,
  ) {}

  /** The type is read from the bytes, whatever the sender called them. */
  async save(bytes: Buffer): Promise<StoredFile> {
    const mime = await mimeOf(bytes, '');
    checkImage({ mime, sizeBytes: bytes.length });
    const { file } = await this.keeper.save({ bytes, mime });
    return file;
  }

  async get(id: string): Promise<StoredFile> {
    const file = await this.library.get(id);
    checkImage(file);
    return file;
  }

  async read(id: string): Promise<{ mime: string; bytes: Buffer }> {
    const file = await this.get(id);
    return { mime: file.mime, bytes: await this.keeper.bytesOf(file) };
  }

  /** Records that the owner sent these into a conversation, whose tools may then read them. */
  async handInto({ manager }: Transaction, conversationId: string, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    await manager.query(
      `with handed as (
         update steward.files set conversation_id = coalesce(conversation_id, $1) where id = any($2) returning id
       )
       insert into steward.handed_files select $1, id from handed on conflict do nothing`,
      [conversationId, ids],
    );
  }
}

function checkImage({ mime, sizeBytes }: Pick<StoredFile, 'mime' | 'sizeBytes'>): void {
  if (sizeBytes > MAX_IMAGE_MEBIBYTES * 1024 * 1024) {
    throw new Refusal('too-large', `The image is larger than the limit of ${MAX_IMAGE_MEBIBYTES} MiB.`);
  }
  if (!PLAIN_IMAGE_TYPES.includes(mime)) {
    throw new Refusal('invalid', 'The file is not a PNG, JPEG, GIF or WebP image.');
  }
}
