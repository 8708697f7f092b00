import { beforeAll, expect, it } from '@jest/globals';
import { runCli, startTestServer, type TestServer } from '../../harness/index.js';
import { writeFolder } from '../../harness/packages.js';
import { startWebSite, type WebSite } from '../../harness/web-site.js';

const CATALOGUE = '/api/browse/catalogue';
const tides = {
  name: 'tides',
  package: '@harbour/tides',
  version: '2.1.0',
  description: 'Marées <b>hautes</b>',
};

let server: TestServer;
let site: WebSite;

const setCatalogue = (url = `${site.url}/list.json`) => server.api.put(CATALOGUE).send({ url });

function serve(body: string | object) {
  site.answer = (response) => response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

beforeAll(async () => {
  [server, site] = await Promise.all([startTestServer(), startWebSite()]);
});

it('offers what ships, loads none of it, and has no catalogue until the owner names one', async () => {
  const { shipped, catalogue } = (await runCli(['--json', 'plugins', 'browse'], server)).json();
  expect(shipped).toContainEqual(
    expect.objectContaining({ name: 'weather', spec: 'weather', standing: 'new' }),
  );
  expect(catalogue).toEqual({ url: null, problem: null, plugins: [] });
  await server.api.get('/api/plugins/weather').expect(404);
});

it.each([
  ['it is not JSON', '<html>'],
  ['plugins.0.package', { plugins: [{ ...tides, package: '/home/someone/project' }] }],
  ['plugins.0.version', { plugins: [{ ...tides, version: '1.0.0-a.tgz' }] }],
  ['500', { plugins: Array(501).fill(tides) }],
  ['over 1024 KiB', ' '.repeat(2 ** 20 + 1)],
])('keeps no address whose catalogue is wrong: %s', async (cause, body) => {
  serve(body);
  expect((await setCatalogue().expect(400)).body.message).toContain(cause);
  expect((await server.api.get(CATALOGUE)).body.url).toBeNull();
});

it('follows no redirect, and reads no file', async () => {
  site.reset();
  site.answer = (response) => response.writeHead(302, { location: `${site.url}/elsewhere` }).end();
  expect((await setCatalogue().expect(400)).body.message).toContain(`moved to ${site.url}/elsewhere`);
  expect(site.heard).toHaveLength(1);
  await setCatalogue(`file://${server.home}/plugins.json`).expect(400);
});

it('lists a catalogue as people save it, each entry as a package of the registry', async () => {
  const spec = await writeFolder({
    'package.json': { name: 'pond', version: '1.0.0', type: 'module' },
    'index.js': "export const manifest = { name: 'pond', version: '1.0.0', tools: [] };",
  });
  const { id } = (await server.api.post('/api/plugin-stages').send({ spec })).body;
  await server.api.post(`/api/plugin-stages/${id}/approve`).send({}).expect(200);
  const plugins = [
    tides,
    { name: 'memory', package: 'weather' },
    { name: 'host', package: 'h', version: '99.0.0' },
    { name: 'pond', package: 'pond', version: '1.0.1' },
  ];
  serve(`\uFEFF${JSON.stringify({ plugins }, null, 2).replaceAll('\n', '\r\n')}`);
  const { status, json } = await runCli(['--json', 'plugins', 'catalogue', ` ${site.url}/list.json`], server);
  expect([status, json().plugins]).toMatchObject([
    0,
    [
      { spec: '@harbour/tides@2.1.0', description: tides.description, standing: 'new' },
      { spec: 'weather@latest', standing: 'taken' },
      { standing: 'taken' },
      { standing: 'update' },
    ],
  ]);

  const cleared = await runCli(['plugins', 'catalogue', '--clear'], server);
  expect(cleared.stdout).toBe('There is no catalogue.\n');
});
