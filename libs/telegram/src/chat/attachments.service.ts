import { isUtf8 } from 'node:buffer';
import { Injectable } from '@nestjs/common';
import { ImageStore, Library, MAX_IMAGE_MEBIBYTES, PLAIN_IMAGE_TYPES } from '#libs/files';
import { clean, Refusal } from '#libs/kernel';
import { Transcriber } from '#libs/models';
import { download, MEBIBYTE } from '../bot-api/download.js';
import { Bots, UNREADABLE_TOKEN } from '../bot/bots.service.js';
import type { Message, RemoteFile } from '../updates/update.js';
import { fileOf, type Input } from './input.js';

const MAX_QUOTED_BYTES = 16_000;
const NO_TRANSCRIPTION =
  'Steward cannot listen to voice notes until it has a transcription account. Choose one under Settings → Telegram, or type your message.';

/** Fetches what comes with a message. Photos and files are kept in the library, and voice notes are not. */
@Injectable()
export class Attachments {
  constructor(
    private readonly bots: Bots,
    private readonly library: Library,
    private readonly images: ImageStore,
    private readonly transcriber: Transcriber,
  ) {}

  async of(message: Message, signal: AbortSignal): Promise<Input> {
    const photo = message.photo?.at(-1);
    const file = fileOf(message);
    if (photo) return { imageId: (await this.images.save(await this.fetch(photo, signal))).id };
    if (message.voice) return this.listenTo(message.voice, signal);
    return file ? this.keep(file, signal) : {};
  }

  private async listenTo(note: RemoteFile, signal: AbortSignal): Promise<Input> {
    const { voice } = (await this.bots.find()) ?? {};
    if (!voice) throw new Refusal('conflict', NO_TRANSCRIPTION);
    const recording = {
      bytes: await this.fetch(note, signal),
      filename: 'voice.ogg',
      seconds: note.duration ?? 0,
    };
    const heard = await this.transcriber
      .transcribe({ ...voice, ...recording }, signal)
      .catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(error.kind, `The voice note was not transcribed. ${error.message}`);
      });
    if (!heard) throw new Refusal('invalid', 'No words could be heard in that voice note.');
    return { text: heard, heard };
  }

  private async keep(remote: RemoteFile, signal: AbortSignal): Promise<Input> {
    const bytes = await this.fetch(remote, signal);
    const file = await this.library.upload(bytes, { filename: remote.file_name ?? '' });
    const { id, filename, mime } = file;
    if (PLAIN_IMAGE_TYPES.includes(mime) && bytes.length <= MAX_IMAGE_MEBIBYTES * MEBIBYTE)
      return { imageId: id };

    const facts = `${mime}, ${bytes.length} bytes, id ${id} in Files, on disk at ${this.library.pathOf(file)}`;
    const label = `[Attached: ${filename ?? 'a file'} (${facts})]`;
    const isShortText = bytes.length <= MAX_QUOTED_BYTES && isUtf8(bytes) && !bytes.includes(0);
    return {
      text: isShortText ? `${label}\n${clean(bytes.toString())}` : label,
      fileId: id,
      untrusted: { kind: 'file', tool: 'a file sent through Telegram' },
    };
  }

  private async fetch(file: RemoteFile, signal: AbortSignal): Promise<Buffer> {
    const bot = await this.bots.find();
    const client = bot && (await this.bots.clientOf(bot));
    if (!client) throw new Refusal('conflict', UNREADABLE_TOKEN);
    return download(client, file, signal);
  }
}
