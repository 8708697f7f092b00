import { readFile, stat } from 'node:fs/promises';
import { messageOf } from '#libs/kernel';
import { Failure } from '../failure.js';
import type { ApiClient } from './api.client.js';
import type { FileDto } from './dtos.js';

const MAX_BYTES = 10 * 1024 * 1024;

/** Returns the id under which a message can carry it. */
export async function uploadImage(api: ApiClient, path: string): Promise<string> {
  try {
    const file = await stat(path);
    if (!file.isFile()) throw new Error('It is not a file.');
    if (file.size > MAX_BYTES) throw new Error('It is larger than the limit of 10 MiB.');
    const { id } = await api.post<FileDto>('/api/files', new Blob([await readFile(path)]));
    return id;
  } catch (error) {
    if (error instanceof Failure && error.reason !== 'refused') throw error;
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Failure(
      'refused',
      `Cannot attach ${path}. ${isMissing ? 'There is no such file.' : messageOf(error)}`,
    );
  }
}
