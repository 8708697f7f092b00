import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { atEnd } from './clean-up.js';
import { tempFolder } from './scratch.js';

export type WebSite = Awaited<ReturnType<typeof startWebSite>>;

interface Heard extends Pick<IncomingMessage, 'method' | 'url' | 'headers'> {
  body: string;
}

type Handler = (response: ServerResponse, request: Heard) => unknown;

const echo: Handler = (response, request) => response.end(JSON.stringify(request));

/** A site on loopback, over HTTPS when given a certificate. It echoes each request until told otherwise. */
export async function startWebSite(certificate?: { key: string; cert: string }) {
  const server = certificate ? https.createServer(certificate) : http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const site = {
    port,
    address: `127.0.0.1:${port}`,
    url: `${certificate ? 'https' : 'http'}://127.0.0.1:${port}`,
    heard: [] as Heard[],
    connections: 0,
    answer: echo,
    reset: () => void Object.assign(site, { heard: [], connections: 0, answer: echo }),
  };
  server.on('connection', () => site.connections++);
  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    const { method, url, headers } = request;
    const heard = { method, url, headers, body: await text(request) };
    site.heard.push(heard);
    site.answer(response, heard);
  };
  server.on('request', (request, response) => void serve(request, response).catch(() => response.destroy()));
  atEnd(() => server.close().closeAllConnections());
  return site;
}

/** Self-signed, for 127.0.0.1. */
export async function makeCertificate(openssl: string) {
  const keyFile = join(await tempFolder(), 'key.pem');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1';
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const cert = execFileSync(openssl, [...request.split(' '), ...subject, '-keyout', keyFile], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return { cert, key: await readFile(keyFile, 'utf8') };
}
