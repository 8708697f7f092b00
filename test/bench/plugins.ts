import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeEchoPlugin, writeIdleHook } from './echo-plugin.ts';
import { median } from './median.ts';
import { installation } from './programs.ts';

export const INSTALLED = 20;
const WARM_UP = 200;
const WARM_CALLS = 500;
const COLD_CALLS = 10;
const HOOK_RUNS = 20;
const BOOTS = 5;

/** Medians, in milliseconds. */
export interface PluginResults {
  isolation: string;
  builtInCall: number;
  warmCall: number;
  coldCall: number;
  /** Null where hooks cannot run. */
  hookRun: number | null;
  bootWithNone: number;
  bootWithInstalled: number;
}

type Home = Awaited<ReturnType<typeof installation>>;

export async function measurePlugins(modelUrl: string): Promise<PluginResults> {
  await using sources = await mkdtempDisposable(join(tmpdir(), 'steward-bench-'));
  await using bare = await installation(modelUrl);
  await using full = await installation(modelUrl, { STEWARD_PLUGIN_IDLE_SECONDS: '1' });
  const calls = await measureCalls(full, sources.path);

  await bootTime(bare);
  const boots = { bare: [] as number[], full: [] as number[] };
  for (let round = 0; round < BOOTS; round++) {
    boots.bare.push(await bootTime(bare));
    boots.full.push(await bootTime(full));
  }
  return { ...calls, bootWithNone: median(boots.bare), bootWithInstalled: median(boots.full) };
}

async function measureCalls(home: Home, sources: string) {
  const builtIn = await writeEchoPlugin(join(sources, 'inside'), 'inside');
  await using server = await home.start(['test/bench/with-built-in.entry.ts', join(builtIn, 'index.js')]);
  const request = async (path: string, body?: object) => {
    const response = await fetch(`${server.url}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${home.token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };
  const timeCall = async (plugin: string) => {
    const startedAt = performance.now();
    const answer = await request(`tools/${plugin}.echo/call`, { args: { text: plugin } });
    if (answer.output !== plugin) throw new Error(`${plugin} answered ${JSON.stringify(answer)}`);
    return performance.now() - startedAt;
  };

  for (let number = 0; number < INSTALLED; number++) {
    const spec = await writeEchoPlugin(join(sources, `echo${number}`), `echo${number}`);
    const { id } = await request('plugin-stages', { spec });
    await request(`plugin-stages/${id}/approve`, {});
  }

  const times = { builtIn: [] as number[], warm: [] as number[], cold: [] as number[] };
  for (let round = 0; round < WARM_UP + WARM_CALLS; round++) {
    times.builtIn.push(await timeCall('inside'));
    times.warm.push(await timeCall('echo0'));
  }
  for (let number = 1; number <= COLD_CALLS; number++) {
    await sleep(200);
    times.cold.push(await timeCall(`echo${number}`));
  }
  const plugins: { name: string; isolation: string }[] = await request('plugins');
  return {
    hookRun: await measureHook(request, sources),
    isolation: plugins.find(({ name }) => name === 'echo0')!.isolation,
    builtInCall: median(times.builtIn.slice(WARM_UP)),
    warmCall: median(times.warm.slice(WARM_UP)),
    coldCall: median(times.cold),
  };
}

/** It is uninstalled again, to leave the starts with their 20 plugins. */
async function measureHook(
  request: (path: string, body?: object) => ReturnType<Response['json']>,
  sources: string,
) {
  const { id } = await request('plugin-stages', { spec: await writeIdleHook(join(sources, 'idle'), 'idle') });
  const { plugin } = await request(`plugin-stages/${id}/approve`, {});
  const times: number[] = [];
  while (plugin.state === 'ok' && times.length < HOOK_RUNS) {
    const startedAt = performance.now();
    const { error } = await request('watchers/idle.cron/run', {});
    if (error) throw new Error(`The hook failed: ${error}`);
    times.push(performance.now() - startedAt);
  }
  await request('plugins/idle/uninstall', {});
  return times.length > 0 ? median(times) : null;
}

async function bootTime(home: Home) {
  await using server = await home.start();
  return server.startMs;
}
