import {
  createServer,
  type IncomingMessage,
  type Server,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import type { Socket } from 'node:net';
import { createProxyServer } from 'http-proxy-3';
import { headersDown, headersUp, upgrading } from './crossing.js';
import type { PreviewGate } from './preview-gate.service.js';

/** Streams both ways between a browser and whichever app the gate lets it reach. */
export function previewServer(gate: PreviewGate, dashboards: () => string[]): Server {
  const proxy = createProxyServer();

  function filter(answer: IncomingMessage, request: IncomingMessage): void {
    answer.headers = headersDown(answer.headers, String(request.headers['x-forwarded-prefix']), dashboards());
  }
  proxy.on('proxyRes', (answer, request, response) => {
    filter(answer, request);
    answer.on('error', () => response.destroy());
  });
  proxy.on('proxyReqWs', (outgoing, request) => {
    outgoing.on('response', (answer) => filter(answer, request));
    outgoing.on('upgrade', (answer) => {
      filter(answer, request);
      answer.headers = upgrading(answer.headers);
    });
  });

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const verdict = await gate.judge(request);
    if (verdict.kind === 'answer') {
      response.writeHead(verdict.status, { ...verdict.headers, 'cache-control': 'no-store' }).end();
      return;
    }
    request.url = verdict.url;
    request.headers = headersUp(request.headers, verdict.prefix);
    proxy.web(request, response, targetOf(verdict), () => {
      if (response.headersSent) response.destroy();
      else response.writeHead(502, { 'content-type': 'text/plain' }).end('The app is not answering yet.');
    });
  }

  async function upgrade(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    socket.on('error', () => socket.destroy());
    const verdict = await gate.judge(request);
    if (verdict.kind === 'answer' || request.headers.upgrade?.toLowerCase() !== 'websocket') {
      const status = verdict.kind === 'answer' && verdict.status === 401 ? 401 : 404;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
      socket.destroySoon();
      return;
    }
    request.url = verdict.url;
    request.headers = upgrading(headersUp(request.headers, verdict.prefix));
    proxy.ws(request, socket, head, targetOf(verdict), () => socket.destroy());
  }

  return createServer()
    .on('request', (request, response) => void serve(request, response).catch(() => response.destroy()))
    .on('upgrade', (request, socket: Socket, head) => {
      upgrade(request, socket, head).catch(() => socket.destroy());
    });
}

function targetOf({ port }: { port: number }): { target: string } {
  return { target: `http://127.0.0.1:${port}` };
}
