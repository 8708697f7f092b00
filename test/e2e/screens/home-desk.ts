import { beforeAll, beforeEach } from '@jest/globals';
import { z } from 'zod';
import { Clock } from '#libs/kernel';
import { LivePlugins } from '#libs/plugin-host';
import { inProcessPlugin } from '#libs/plugin-runtime';
import { defineTool, type PluginManifest, type WidgetDefinition, type WidgetRequest } from '#libs/plugin-sdk';
import { startTestServer, type TestServer } from '../../harness/index.js';
import { ownerOf } from '../../harness/owner.js';
import { startWebSite, type WebSite } from '../../harness/web-site.js';

export const KYOTO = {
  label: 'Kyoto',
  name: 'Kyoto, Japan',
  latitude: 35.02,
  longitude: 135.75,
  timezone: 'Asia/Tokyo',
};

/** Open-Meteo's search on loopback. It knows one town. */
export async function startGeocoder() {
  const site = await startWebSite();
  const { label: name, latitude, longitude, timezone } = KYOTO;
  const results = [{ id: 1, name, admin1: name, country: 'Japan', latitude, longitude, timezone }];
  site.answer = (response, { url }) =>
    response.end(JSON.stringify(url!.includes('name=Kyoto') ? { results } : {}));
  return site;
}

export class StoppedClock extends Clock {
  private time = Date.now();

  override now() {
    return new Date(this.time);
  }

  pass(seconds: number) {
    this.time += seconds * 1000;
  }
}

/** What each part of the plugin answers, by its name, and what it has been asked. */
export const world = {
  answers: {} as Record<string, unknown>,
  asked: [] as { name: string; request?: WidgetRequest }[],
  timesAsked: (name: string) => world.asked.filter((one) => one.name === name).length,
};

/** An `Error` is thrown. */
export function answerAs(name: string, otherwise: unknown = null) {
  return async (_ctx: unknown, request?: WidgetRequest): Promise<never> => {
    world.asked.push({ name, request });
    const answer = name in world.answers ? world.answers[name] : otherwise;
    if (answer instanceof Error) throw answer;
    return answer as never;
  };
}

export function widget(name: string, more: Partial<WidgetDefinition> = {}): WidgetDefinition {
  const produce = answerAs(name, { kind: 'stat', value: name });
  return { id: `desk.${name}`, title: name, sizes: ['small', 'medium'], produce, ...more };
}

const touch = defineTool({
  name: 'desk.touch',
  description: 'Changes nothing.',
  tier: 'auto',
  input: z.object({}),
  execute: async () => 'done',
});

/** One server for a file. Each test starts with the plugin `desk` newly installed, and nothing arranged. */
export function deskSuite(parts: Partial<PluginManifest>) {
  const suite = {
    server: undefined as unknown as TestServer,
    geocoder: undefined as unknown as WebSite,
    clock: new StoppedClock(),
    owner: ownerOf((): TestServer => suite.server),
    source: (changes: Partial<PluginManifest> = {}) => ({
      ...inProcessPlugin({ name: 'desk', version: '1.0.0', tools: [touch], ...parts, ...changes }),
      origin: 'trusted' as const,
    }),
    async install(changes: Partial<PluginManifest> = {}, isEnabled = true) {
      await suite.server.app.get(LivePlugins).put({ ...suite.source(changes), isEnabled });
    },
  };
  beforeAll(async () => {
    suite.geocoder = await startGeocoder();
    const env = { STEWARD_GEOCODER_URL: `${suite.geocoder.url}/v1/search` };
    suite.server = await startTestServer({ plugins: [], clock: suite.clock, env });
  });
  beforeEach(async () => {
    Object.assign(world, { answers: {}, asked: [] });
    await suite.server.sql("update steward.home_layout set home = null, lock = null, hidden_glances = '{}'");
    await suite.server.sql('delete from steward.places');
    await suite.install();
  });
  return suite;
}
