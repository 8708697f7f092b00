import type { Response } from 'express';

const KEEP_ALIVE_MS = 10_000;
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;

/** Server-sent events that get through a proxy as they are written. */
export class EventStream {
  constructor(private readonly response: Response) {
    response.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    });
    this.write(': open\n\n');
    const keepAlive = setInterval(() => this.write(': still here\n\n'), KEEP_ALIVE_MS);
    onClose(response, () => clearInterval(keepAlive));
  }

  /** `data` must be one line, as JSON is. */
  send(data: string, id?: string): void {
    this.write(`${id ? `id: ${id}\n` : ''}data: ${data}\n\n`);
  }

  end(): void {
    this.response.end();
  }

  /** A client that has stopped reading is dropped, so that it cannot fill the server's memory. */
  private write(text: string): void {
    if (this.response.writableLength > MAX_BACKLOG_BYTES) this.response.destroy();
    else if (!this.response.writableEnded) this.response.write(text);
  }
}

/** The client may have left already, while the request was being checked. */
export function onClose(response: Response, cleanUp: () => void): void {
  if (response.closed) cleanUp();
  else response.once('close', cleanUp);
}
