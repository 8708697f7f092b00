import { QueryRefusal, type StewardHost } from 'steward-host/plugin';
import type { z } from 'zod';
import { readSettings } from './settings.js';

export const HOSTS = { forecast: 'api.open-meteo.com', search: 'geocoding-api.open-meteo.com' };

/** A widget has five seconds in all. */
const LIMIT_MS = 4_000;

/** Whatever goes wrong is thrown as a sentence that a page, a model or the list of watchers can show. */
export async function askOpenMeteo<Answer>(
  host: StewardHost,
  endpoint: keyof typeof HOSTS,
  params: Record<string, string>,
  shape: z.ZodType<Answer>,
): Promise<Answer> {
  const { server } = await readSettings(host);
  const base = server?.replace(/\/$/, '') ?? `https://${HOSTS[endpoint]}`;
  const url = `${base}/v1/${endpoint}?${new URLSearchParams(params).toString()}`;
  const response = await host
    .http!.request({ url, signal: AbortSignal.timeout(LIMIT_MS) })
    .catch((error: Error) => {
      throw new QueryRefusal(`Open-Meteo could not be reached. ${error.message}`);
    });
  if (!response.ok) throw new QueryRefusal(`Open-Meteo answered with status ${response.status}.`);

  const parsed = shape.safeParse(await response.json().catch(() => null));
  if (parsed.success) return parsed.data;
  throw new QueryRefusal('Open-Meteo sent an answer that this plugin cannot read.');
}
