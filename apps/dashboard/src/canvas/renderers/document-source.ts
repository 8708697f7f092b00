import { assetUrl, isUuid } from '../../draw/ids';

export interface Source {
  url: string;
  /** The query that answers it, which may yet turn out to be sensitive. */
  query?: string;
}

/**
 * A library file, or an asset or a query of the drawing's own plugin. The browser asks with the owner's session,
 * so any other route is undefined. Segments are not decoded: one with an escape in it matches nothing.
 */
export function sourceOf(src: string, plugin: string | null, origin: string): Source | undefined {
  const url = URL.parse(src, origin);
  if (!url?.href.startsWith(`${origin}/api/`)) return undefined;
  const [area, owner = '', name, ...rest] = url.pathname.split('/').slice(2);
  if (rest.length > 0) return undefined;
  // A file's own route only ever saves a PDF.
  if (area === 'files' && isUuid(owner) && (name ?? 'view') === 'view')
    return { url: `/api/files/${owner}/view` };
  if (owner !== plugin || !name) return undefined;
  if (area === 'plugin-assets' && assetUrl(plugin, name)) return { url: url.pathname + url.search };
  return area === 'pages' ? { url: url.pathname + url.search, query: name } : undefined;
}
