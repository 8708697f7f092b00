import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { atEnd } from './clean-up.js';
import { tempFolder } from './scratch.js';

const BLOCK = 512;

/** By path. An object is written as JSON. */
export type Files = Record<string, string | Buffer | object>;

function bytesOf(content: Files[string]) {
  if (Buffer.isBuffer(content)) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
}

export async function writeFolder(files: Files, folder?: string) {
  const root = folder ?? (await tempFolder());
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), bytesOf(content));
  }
  return root;
}

/** As `npm pack` would make it. `extra` adds entries that it never would, with no body. */
export function archiveOf(files: Files, extra: HeaderData[] = []) {
  const headerOf = (data: HeaderData) => {
    const block = Buffer.alloc(BLOCK);
    new Header({ type: 'File', mode: 0o644, size: 0, mtime: new Date(0), ...data }).encode(block);
    return block;
  };
  const members = Object.entries(files).flatMap(([path, content]) => {
    const bytes = bytesOf(content);
    const padding = Buffer.alloc((BLOCK - (bytes.length % BLOCK)) % BLOCK);
    return [headerOf({ path: `package/${path}`, size: bytes.length }), bytes, padding];
  });
  return gzipSync(Buffer.concat([...members, ...extra.map(headerOf), Buffer.alloc(2 * BLOCK)]));
}

export async function writeTarball(files: Files, extra?: HeaderData[]) {
  return join(await writeFolder({ 'plugin.tgz': archiveOf(files, extra) }), 'plugin.tgz');
}

export type TestRegistry = Awaited<ReturnType<typeof startRegistry>>;

/** An npm registry on loopback, which notes what it is asked for. */
export async function startRegistry() {
  const versions = new Map<string, Record<string, object>>();
  const archives = new Map<string, Buffer>();
  const requests: { path: string; authorization?: string }[] = [];
  const server = createServer(({ url, headers }, response) => {
    const path = decodeURIComponent(url!).slice(1);
    requests.push({ path, authorization: headers.authorization });
    const known = versions.get(path);
    const latest = known && Object.keys(known).at(-1);
    const packument = known && JSON.stringify({ name: path, versions: known, 'dist-tags': { latest } });
    const body = packument ?? archives.get(path);
    response.writeHead(body ? 200 : 404).end(body ?? '{}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(async () => {
    server.closeAllConnections();
    await server[Symbol.asyncDispose]();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return {
    url,
    requests,
    env: { npm_config_registry: url, npm_config_noproxy: '127.0.0.1' },
    /** Returns the integrity. `listed` overrides what the registry says, and `served` what it sends. */
    publish(files: Files, { listed = {}, served }: { listed?: object; served?: Buffer } = {}) {
      const json = { ...(files['package.json'] as { name: string; version: string }), ...listed };
      const archive = archiveOf(files);
      const path = `${json.name}/-/${json.version}.tgz`;
      const dist = { tarball: url + path, integrity: `sha512-${hash('sha512', archive, 'base64')}` };
      archives.set(path, served ?? archive);
      const release = { ...json, dist, _npmUser: { name: 'publisher' } };
      versions.set(json.name, { ...versions.get(json.name), [json.version]: release });
      return dist.integrity;
    },
  };
}
