import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Chats, type Params } from './chats.js';
import { paramsOf } from './params.js';
import { ApiError, badRequest, MEGABYTE } from './rules.js';
import { UpdateQueue } from './update-queue.js';

/** `withhold` carries the request out and never answers. `hang-up` carries it out and closes the connection. */
type Trouble = ApiError | 'withhold' | 'hang-up' | 'none';

/** Telegram's Bot API on loopback, for one bot. It refuses what the real one would. */
export class BotApi {
  token = '7001002003:AAH-loopback_token_4f9c1e7b2d6a8035';
  webhook: string | undefined;
  commands: { command: string }[] = [];
  readonly updates = new UpdateQueue();
  readonly chats = new Chats();
  readonly files = new Map<string, Buffer>();
  /** While it is set, a download waits for it. */
  downloadGate: Promise<void> | undefined;
  /** By the id of each press: what the bot answered, or null until it has. */
  readonly presses = new Map<string, string | null>();
  /** Every request with the right token, oldest first. */
  readonly calls: { method: string; params: Params }[] = [];
  /** Why each request that broke a rule got 400. Scripted trouble is not among them. */
  readonly refusals: string[] = [];
  private readonly troubles = new Map<string, Trouble[]>();
  private port = 0;
  private readonly server = createServer((request, response) => void this.serve(request, response));

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** What befalls the next requests for a method, one each. */
  script(method: string, ...troubles: Trouble[]) {
    this.troubles.set(method, troubles);
  }

  callsOf(method: string) {
    return this.calls.filter((call) => call.method === method).map(({ params }) => params);
  }

  /** After a `close`, it comes back on the same port. */
  async listen() {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  async close() {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    response.setHeader('connection', 'close');
    const [, isFile, token, method = ''] = /^(\/file)?\/bot([^/]+)\/(.+)$/.exec(request.url!) ?? [];
    let trouble: Trouble | undefined;
    try {
      if (!token) throw new ApiError(404, 'Not Found');
      if (token !== this.token) throw new ApiError(401, 'Unauthorized');
      if (isFile) return void response.end(await this.download(method));
      const params = await paramsOf(request);
      this.calls.push({ method, params });
      trouble = this.troubles.get(method)?.shift();
      if (trouble instanceof ApiError) throw trouble;
      const result = await this.carryOut(method, params, gone.signal);
      if (trouble === 'hang-up') response.destroy();
      else if (trouble !== 'withhold') response.end(JSON.stringify({ ok: true, result }));
    } catch (error) {
      const { code, message, parameters } = error instanceof ApiError ? error : badRequest(String(error));
      if (code === 400 && error !== trouble && !gone.signal.aborted)
        this.refusals.push(`${method}: ${message}`);
      response.statusCode = code;
      response.end(JSON.stringify({ ok: false, error_code: code, description: message, parameters }));
    }
  }

  private carryOut(method: string, params: Params, gone: AbortSignal): unknown {
    switch (method) {
      case 'getMe':
        return { id: Number.parseInt(this.token), is_bot: true, first_name: 'Steward', username: 'home_bot' };
      case 'getUpdates':
        if (this.webhook)
          throw new ApiError(409, "Conflict: can't use getUpdates method while webhook is active");
        return this.updates.poll(params as object, gone);
      case 'deleteWebhook':
        this.webhook = undefined;
        return true;
      case 'setMyCommands':
        return this.setCommands(params.commands as { command: string; description: string }[]);
      case 'sendMessage':
        return this.chats.sendText(params);
      case 'sendPhoto':
      case 'sendAudio':
      case 'sendDocument':
        return this.chats.sendFile(method.slice('send'.length).toLowerCase(), params);
      case 'editMessageText':
      case 'editMessageReplyMarkup':
        return this.chats.edit(params);
      case 'sendChatAction':
        return this.chats.reach(params) > 0;
      case 'answerCallbackQuery':
        return this.answerPress(String(params.callback_query_id), params.text ?? '');
      case 'getFile':
        return this.describeFile(String(params.file_id));
      default:
        throw new ApiError(404, 'Not Found');
    }
  }

  private setCommands(commands: { command: string; description: string }[]) {
    const isValid = commands.every(
      ({ command, description }) => /^[a-z0-9_]{1,32}$/.test(command) && /^.{1,256}$/.test(description),
    );
    if (!isValid) throw badRequest('BOT_COMMAND_INVALID');
    this.commands = commands;
    return true;
  }

  private answerPress(id: string, text: string) {
    if (this.presses.get(id) !== null) throw badRequest('query is too old or query ID is invalid');
    if (text.length > 200) throw badRequest('MESSAGE_TOO_LONG');
    this.presses.set(id, text);
    return true;
  }

  private describeFile(id: string) {
    const bytes = this.files.get(id);
    if (!bytes) throw badRequest('invalid file_id');
    if (bytes.length > 20 * MEGABYTE) throw badRequest('file is too big');
    return { file_id: id, file_size: bytes.length, file_path: `files/${id}` };
  }

  private async download(path: string) {
    await this.downloadGate;
    const bytes = this.files.get(path.replace('files/', ''));
    if (!bytes) throw new ApiError(404, 'Not Found');
    return bytes;
  }
}
