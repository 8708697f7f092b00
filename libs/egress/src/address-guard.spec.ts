import dns from 'node:dns/promises';
import { promisify } from 'node:util';
import { afterEach, expect, it, jest } from '@jest/globals';
import { startWebSite } from '../../../test/harness/web-site.js';
import { AddressGuard } from './address-guard.js';
import { parseAddress } from './host-and-port.js';
import { parseRequest } from './request.js';
import { exchange } from './transport.js';

const guardWith = (...allowed: string[]) =>
  new AddressGuard({ plugin: 'tides', declared: ['api.example.test', '*.cdn.test'], allowed });

function resolveTo(...addresses: string[]) {
  const answer = addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  jest.spyOn(dns, 'lookup').mockResolvedValue(answer as never);
}

const lookUp = (guard: AddressGuard) =>
  promisify(guard.lookupFor(new URL('https://api.example.test')))('api.example.test', { all: true });

afterEach(() => void jest.restoreAllMocks());

it.each(['https://api.example.test/a', 'http://API.example.test./', 'https://eu.img.cdn.test'])(
  'admits %s',
  (url) => {
    expect(guardWith().admit(url).href).toBe(new URL(url).href);
  },
);

it.each([
  'https://example.test',
  'https://cdn.test',
  'https://api.example.test.other.test',
  'https://9.9.9.9',
])('refuses %s as undeclared, and says how to fix that', (url) => {
  expect(() => guardWith().admit(url)).toThrow(
    /does not declare .*"network".*steward plugins allow tides \S+:443$/,
  );
});

it('admits exactly the host and port that were allowed', () => {
  const guard = guardWith('10.0.0.5:8123', 'nas.local:443', '[fd00::5]:80');
  for (const url of ['http://10.0.0.5:8123/', 'https://NAS.local/', 'http://[fd00:0::5]/']) guard.admit(url);
  for (const url of ['http://10.0.0.5/', 'http://10.0.0.6:8123/', 'http://nas.local/']) {
    expect(() => guard.admit(url)).toThrow('steward plugins allow tides');
  }
  expect(() => guard.admit('ftp://10.0.0.5:8123/')).toThrow('http://');
  expect(() => guard.admit('http://a:b@10.0.0.5:8123/')).toThrow('user name');
});

it('puts no host that a shell would act on into the command that it suggests', () => {
  expect(() => guardWith().admit('https://a;b.test')).toThrow(/allow tides <host:port>$/);
});

it('judges every address that a name resolves to', async () => {
  resolveTo('9.9.9.9', '2606:4700::1');
  expect(await lookUp(guardWith())).toHaveLength(2);
  resolveTo('9.9.9.9', '::ffff:10.0.0.5');
  await expect(lookUp(guardWith())).rejects.toMatchObject({ reason: 'private-address' });
  resolveTo('10.0.0.5');
  expect(await lookUp(guardWith('10.0.0.5:443'))).toHaveLength(1);
  resolveTo();
  await expect(lookUp(guardWith())).rejects.toMatchObject({ reason: 'unresolvable' });
});

it('stops the socket before it dials a name that resolves to this machine, unless that name is allowed', async () => {
  const site = await startWebSite();
  const url = new URL(`http://api.example.test:${site.port}/`);
  const send = (guard: AddressGuard) =>
    exchange({ ...parseRequest({ url: url.href }), url }, guard.lookupFor(url), new AbortController().signal);
  resolveTo('127.0.0.1');
  await expect(send(guardWith())).rejects.toMatchObject({ name: 'BlockedError', reason: 'private-address' });
  expect(site.connections).toBe(0);
  expect(await send(guardWith(url.host))).toMatchObject({ status: 200 });
});

it.each([
  [' NAS.Local.:080 ', 'nas.local:80'],
  ['[FD00:0::5]:443', '[fd00::5]:443'],
  ['café.lan:8080', 'xn--caf-dma.lan:8080'],
])('stores %j as %s', (typed, stored) => {
  expect(parseAddress(typed)).toBe(stored);
});

it.each([
  'nas.local',
  'http://nas.local:80',
  '*.local:80',
  'nas:0',
  'nas:65536',
  'a@nas:80',
  '.:80',
  '10.0.0.0/8:80',
])('refuses %s as an allowance', (typed) => {
  expect(() => parseAddress(typed)).toThrow('is not a host and a port');
});
