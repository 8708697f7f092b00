import type {
  ChannelMessage,
  MetricDefinition,
  PluginChannel,
  PluginManifest,
  SourceContext,
  ToolContext,
} from '#libs/plugin-sdk';
import { parseWith } from './input-schema.js';
import { named } from './named.js';
import { paramsOf } from './strict-params.js';

export interface WorkCode {
  manifest: PluginManifest;
  channel(kind: string): PluginChannel;
}

/** The ways into what a plugin does while the owner is away. */
export const WORK_ENTRIES = {
  'sentinel.run': ({ manifest }: WorkCode, ctx: ToolContext, id: string) =>
    named(manifest.sentinels, id).run(forWatcher(ctx)),
  'source.poll': async ({ manifest }: WorkCode, ctx: ToolContext, id: string) => {
    await named(manifest.sources, id).poll(forWatcher(ctx));
  },
  'source.watch': watchUntilAborted,
  'metric.parse': ({ manifest }: WorkCode, _ctx: ToolContext, id: string, params: unknown) =>
    parseParams(named(manifest.metrics, id), params),
  'metric.measure': ({ manifest }: WorkCode, ctx: ToolContext, id: string, params: unknown) =>
    named(manifest.metrics, id).measure(params, ctx),
  'channel.describe': (code: WorkCode, { steward }: ToolContext, kind: string) =>
    code.channel(kind).describe(steward),
  'channel.deliver': (code: WorkCode, { steward }: ToolContext, kind: string, message: ChannelMessage) =>
    code.channel(kind).deliver(message, steward),
};

function forWatcher({ steward, buddi, signal }: ToolContext): SourceContext {
  return { steward, buddi, signal };
}

async function watchUntilAborted({ manifest }: WorkCode, ctx: ToolContext, id: string): Promise<void> {
  const watch = await named(manifest.sources, id).watch?.(forWatcher(ctx));
  const { signal } = ctx;
  if (!signal?.aborted) await new Promise((resolve) => signal?.addEventListener('abort', resolve));
  await watch?.stop();
}

async function parseParams(metric: MetricDefinition, params: unknown): Promise<unknown> {
  const parsed = await parseWith(paramsOf(metric), params);
  if (parsed.fault === null) return parsed.input;
  throw new Error(`The parameters do not fit ${metric.id}: ${parsed.fault}.`);
}
