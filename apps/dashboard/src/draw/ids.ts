/* A name from the data goes into a request's path only when it can be nothing else there. */

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The SDK has the same rule, but importing it would bring zod to the browser. */
const ASSET_KEY = /^(?!.*\.\.)[a-z\d]([a-z\d._-]{0,94}[a-z\d])?$/;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

export function assetUrl(plugin: string, key: string): string | undefined {
  return ASSET_KEY.test(key) ? `/api/plugin-assets/${plugin}/${key}` : undefined;
}
