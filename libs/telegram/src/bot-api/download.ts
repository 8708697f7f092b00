import { Refusal } from '#libs/kernel';
import type { RemoteFile } from '../updates/update.js';
import type { Fault } from './answer.js';
import type { BotClient } from './bot-client.js';

export const MEBIBYTE = 1024 * 1024;

/** Telegram hands a bot no larger file. */
const MAX_MEBIBYTES = 20;

export async function download(client: BotClient, file: RemoteFile, signal: AbortSignal): Promise<Buffer> {
  if ((file.file_size ?? 0) > MAX_MEBIBYTES * MEBIBYTE) throw tooLarge();
  const place = await client.call((api) => api.getFile(file.file_id), { signal });
  if (place.kind !== 'ok') throw notFetched(place);
  const content = await client.download(place.result.file_path ?? '', MAX_MEBIBYTES * MEBIBYTE, signal);
  if (content.kind !== 'ok') throw notFetched(content);
  if (!content.result) throw tooLarge();
  return content.result;
}

function tooLarge(): Refusal {
  return new Refusal(
    'too-large',
    `A bot can fetch files of up to ${MAX_MEBIBYTES} MB, so that message was not passed on. Add the file under Files in the dashboard.`,
  );
}

function notFetched({ why }: Fault): Refusal {
  return new Refusal(
    'conflict',
    `The file could not be fetched, so that message was not passed on. ${why} Send it again.`,
  );
}
