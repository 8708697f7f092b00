import {
  isPageFile,
  type PageFile,
  type PluginManifest,
  QueryRefusal,
  type ToolContext,
  type WidgetRequest,
} from '#libs/plugin-sdk';
import { parseWith } from './input-schema.js';
import { named } from './named.js';
import { paramsOf } from './strict-params.js';

/** Under the limit of one frame. */
const MAX_FILE_MIB = 40;

export interface ScreenCode {
  manifest: PluginManifest;
}

/** The ways into the reads behind a plugin's screens. */
export const SCREEN_ENTRIES = {
  query: answerQuery,
  'home.produce': ({ manifest }: ScreenCode, ctx: ToolContext, id: string) =>
    named(manifest.home, id).produce(ctx),
  'widget.produce': ({ manifest }: ScreenCode, ctx: ToolContext, id: string, request: WidgetRequest) =>
    named(manifest.widgets, id).produce(ctx, request),
  'widget.options': produceOptions,
  'preview.resolve': ({ manifest }: ScreenCode, ctx: ToolContext, name: string) =>
    manifest.previews?.resolve(name, ctx),
};

export type ScreenEntry = keyof typeof SCREEN_ENTRIES;

async function answerQuery(
  { manifest }: ScreenCode,
  ctx: ToolContext,
  name: string,
  params: unknown,
): Promise<{ data: unknown } | { file: PageFile }> {
  const query = manifest.queries?.find((candidate) => candidate.name === name);
  if (!query) throw new Error(`The manifest no longer has the query ${name}.`);
  const asked = await parseWith(paramsOf(query), params);
  if (asked.fault !== null) throw new QueryRefusal(`The parameters do not fit ${name}: ${asked.fault}.`);

  const answer = await query.produce(asked.input, ctx);
  if (isPageFile(answer)) return { file: { ...answer, body: await bytesOf(answer) } };
  if (!query.result) return { data: answer };
  const checked = await parseWith(query.result, answer);
  if (checked.fault !== null) throw new Error(`The answer does not fit its result: ${checked.fault}.`);
  return { data: checked.input };
}

async function bytesOf({ body }: PageFile): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body instanceof Uint8Array ? [body] : body) {
    length += chunk.length;
    if (length > MAX_FILE_MIB * 1024 ** 2) throw new QueryRefusal(`The file is over ${MAX_FILE_MIB} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function produceOptions({ manifest }: ScreenCode, ctx: ToolContext, id: string, key: string): unknown {
  const setting = named(manifest.widgets, id).settings?.find((candidate) => candidate.key === key);
  if (setting && 'options' in setting && typeof setting.options === 'function') return setting.options(ctx);
  throw new Error(`The widget ${id} no longer reads the options of ${key}.`);
}
