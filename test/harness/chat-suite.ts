import { afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import { Clock } from '#libs/kernel';
import type { PluginManifest } from '#libs/plugin-sdk';
import { atEnd } from './clean-up.js';
import { type ModelServer, startModelServer } from './model.js';
import { ownerOf } from './owner.js';
import { startTestServer, type TestServer } from './test-server.js';

class MovableClock extends Clock {
  private aheadMs = 0;

  override now() {
    return new Date(Date.now() + this.aheadMs);
  }

  passHours(hours: number) {
    this.aheadMs += hours * 3_600_000;
  }

  /** It runs on from there. */
  setTo(instant: string) {
    this.aheadMs = Date.parse(instant) - Date.now();
  }
}

/** One server and one scripted model for a file. A test fails if the model had to refuse a request. */
export function chatSuite(plugins?: PluginManifest[]) {
  const suite = {
    server: undefined as unknown as TestServer,
    model: undefined as unknown as ModelServer,
    clock: new MovableClock(),
    owner: ownerOf((): TestServer => suite.server),
    /** The text of each message of that role in a request to the model: the latest, unless told. */
    heard: (role: string, request = -1): string[] => textsOf(suite.model, role, request),
  };
  beforeAll(async () => {
    suite.model = await startModelServer();
    atEnd(() => suite.model.close());
    suite.server = await startTestServer({ plugins, env: suite.model.env, clock: suite.clock });
  });
  beforeEach(() => suite.model.reset());
  afterEach(() => expect(suite.model.refusals).toEqual([]));
  return suite;
}

export function textsOf(model: ModelServer, role: string, request = -1) {
  const messages = model.requests.at(request)!.messages.filter((message) => message.role === role);
  return messages.map(({ content }) => (typeof content === 'string' ? content : JSON.stringify(content)));
}

/** One red pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);
