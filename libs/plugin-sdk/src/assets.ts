import { PLUGIN_NAME } from './plugin-name.js';

/** The form of an asset's key. `isAssetKey` also refuses two dots in a row. */
export const ASSET_KEY = /^[a-z0-9](?:[a-z0-9._-]{0,94}[a-z0-9])?$/;
/** The sides, in pixels, of the squares that an asset is drawn in. */
export const ASSET_SIZES = [64, 128] as const;
/** The most bytes that `assets.put` takes. */
export const ASSET_INPUT_MAX = 256 * 1024;
/** The most bytes that one plugin's assets may fill. */
export const ASSET_QUOTA_BYTES = 20 * 1024 * 1024;
/** Where the server offers assets to a signed-in owner. */
export const ASSET_ROUTE = '/api/plugin-assets';
/** The MIME types that `assets.put` takes. */
export const ASSET_INPUT_TYPES: readonly string[] = [
  'image/png',
  'image/jpeg',
  'image/x-icon',
  'image/vnd.microsoft.icon',
  'image/gif',
];

/** What a web server says when it does not know. The bytes then decide. */
const UNSTATED_TYPES = new Set(['', 'application/octet-stream']);
const SNIFFED_BYTES = 1024;

/** One of `ASSET_SIZES`. */
export type AssetSize = (typeof ASSET_SIZES)[number];

/** An image that a plugin keeps. */
export interface PluginAsset {
  /** The name that it was put under. */
  key: string;
  /** How much of the quota it fills. */
  bytes: number;
  /** An ISO instant. */
  updatedAt: string;
}

/** Small images, such as logos. Steward draws each one again as a PNG, and never serves the bytes it was given. */
export interface AssetsArea {
  /** Keeps an image, in place of any with that key. Throws an `AssetRefusal` that says why it cannot. */
  put(key: string, bytes: Uint8Array, mime: string): Promise<PluginAsset>;
  /** False when there was none. */
  delete(key: string): Promise<boolean>;
  /** All of them, in order of key. */
  list(): Promise<PluginAsset[]>;
}

/** Why an image was not kept. */
export class AssetRefusal extends Error {
  override readonly name = 'AssetRefusal';
}

/** Whether a value can name an asset. */
export function isAssetKey(value: unknown): value is string {
  return typeof value === 'string' && ASSET_KEY.test(value) && !value.includes('..');
}

/** The path that serves an asset, or null when the plugin's name or the key cannot be one. */
export function assetPath(plugin: string, key: string, size?: AssetSize): string | null {
  if (!PLUGIN_NAME.test(plugin) || !isAssetKey(key)) return null;
  const path = `${ASSET_ROUTE}/${plugin}/${key}`;
  return size === undefined ? path : `${path}?size=${size}`;
}

/** Why `assets.put` would refuse these bytes without trying to decode them, if it would. */
export function assetInputProblem(bytes: Uint8Array, mime: string): string | undefined {
  if (bytes.length === 0) return 'The image is empty.';
  if (bytes.length > ASSET_INPUT_MAX) {
    return `The image is larger than the limit of ${ASSET_INPUT_MAX / 1024} KB.`;
  }
  const type = mime.replace(/;.*/s, '').trim().toLowerCase();
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  if (type.includes('svg') || (start.trimStart().startsWith('<') && /<svg|<\?xml/i.test(start))) {
    return 'An SVG can hold a script, so it is not kept. Use a PNG, JPEG, GIF or ICO.';
  }
  if (type === 'image/webp' || /^RIFF.{1,4}WEBP/s.test(start)) {
    return 'A WebP image is not kept. Use a PNG, JPEG, GIF or ICO.';
  }
  if (UNSTATED_TYPES.has(type) || ASSET_INPUT_TYPES.includes(type)) return undefined;
  return `An image of type ${type.slice(0, 100)} is not kept. Use a PNG, JPEG, GIF or ICO.`;
}
