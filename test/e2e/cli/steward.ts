import { afterAll, beforeAll, beforeEach } from '@jest/globals';
import type { PluginManifest } from '#libs/plugin-sdk';
import { runCli, startTestServer, type TestServer } from '../../harness/index.js';
import { type ModelServer, startModelServer } from '../../harness/model.js';

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

interface Options {
  hasAccount?: boolean;
  plugins?: PluginManifest[];
}

/** A server and a scripted model for the tests of one file, and the CLI pointed at them. */
export function useSteward({ hasAccount = true, plugins }: Options = {}) {
  const steward = {
    server: undefined as unknown as TestServer,
    model: undefined as unknown as ModelServer,
    run: (args: string[], stdin?: string) => runCli(args, { ...steward.server, stdin }),
    /** The exit status and the one value of a command run with --json. */
    json: async (args: string[], stdin?: string) => {
      const { status, json } = await steward.run(['--json', ...args], stdin);
      return { status, value: json() };
    },
  };
  beforeAll(async () => {
    steward.model = await startModelServer();
    steward.server = await startTestServer({ env: hasAccount ? steward.model.env : {}, plugins });
  });
  beforeEach(() => steward.model.reset());
  afterAll(() => steward.model.close());
  return steward;
}
