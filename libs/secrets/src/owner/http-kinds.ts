import { z } from 'zod';
import { oauthHostCovered, PLUGIN_NAME } from '#libs/plugin-sdk';
import type { Destination } from './destinations.service.js';

export const HTTP_KINDS = ['http.header', 'http.url', 'http.basic'] as const;
export type HttpKind = (typeof HTTP_KINDS)[number];

const HOST = /^([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])$/;

/** As a URL spells it: in lower case and Punycode. */
function canonicalHost(text: string): string | undefined {
  const hasOnlyHost = /^([^\s/:@?#\\]+|\[[^\]]+\])$/.test(text);
  const hostname = hasOnlyHost ? URL.parse(`https://${text}`)?.hostname.replace(/\.$/, '') : undefined;
  return hostname && HOST.test(hostname) ? hostname : undefined;
}

function canonicalPattern(text: string): string | undefined {
  if (!text.startsWith('*.')) return canonicalHost(text);
  const domain = canonicalHost(text.slice(2));
  return domain?.includes('.') ? `*.${domain}` : undefined;
}

function hostBy(canonical: (text: string) => string | undefined, example: string): z.ZodType<string> {
  const fault = `must be a host such as ${example}, with no scheme, port or path`;
  return z.string(fault).trim().max(253).transform(canonical).pipe(z.string(fault));
}

const host = hostBy(canonicalHost, 'calendar.example.org');
const hostPattern = hostBy(canonicalPattern, 'api.example.org or *.example.org');
const plugin = z.string("must be a plugin's name").regex(PLUGIN_NAME);
const header = z.string().regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, "must be a header's name");

/** What a binding of each kind may name. */
export const HTTP_TARGETS = {
  'http.header': z.strictObject({
    host: hostPattern,
    header: header.default('Authorization'),
    plugin: plugin.optional(),
  }),
  'http.url': z.strictObject({ plugin, host }),
  'http.basic': z.strictObject({ plugin, host: hostPattern }),
} satisfies Record<HttpKind, z.ZodType>;

const anyTarget = z.object({
  host: z.string(),
  header: z.string().optional(),
  plugin: z.string().optional(),
});
type HttpTarget = z.infer<typeof anyTarget>;

export function isHttpKind(kind: string): kind is HttpKind {
  return Object.hasOwn(HTTP_TARGETS, kind);
}

/** The one plugin that the target is for, if it names one. */
export function pluginNamedBy(target: unknown): string | undefined {
  return anyTarget.safeParse(target).data?.plugin;
}

/** All of a destination but its delivery, which belongs to one request. */
export function httpDestination(kind: HttpKind): Omit<Destination, 'deliver'> {
  return {
    kind,
    maxRule: 'pre-approved',
    checkTarget: async (asked, bound) => covers(anyTarget.parse(bound), anyTarget.parse(asked)),
    describe: async (target) => wordsFor(kind, anyTarget.parse(target)),
  };
}

function covers(bound: HttpTarget, asked: HttpTarget): boolean {
  return (
    oauthHostCovered(bound.host, asked.host) &&
    bound.header?.toLowerCase() === asked.header?.toLowerCase() &&
    (bound.plugin === undefined || bound.plugin === asked.plugin)
  );
}

function wordsFor(kind: HttpKind, target: HttpTarget): string {
  const requests = `requests from ${target.plugin ?? 'any plugin'} to ${target.host}`;
  switch (kind) {
    case 'http.header':
      return `the ${target.header} header of ${requests}`;
    case 'http.url':
      return `the whole address of ${requests}`;
    case 'http.basic':
      return `the password of ${requests}`;
  }
}
