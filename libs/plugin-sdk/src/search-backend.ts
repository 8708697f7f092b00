/** The variable with which published plugins pick a search service. A confined plugin has no environment. */
export const SEARCH_BACKEND_VAR = 'BUDDI_SEARCH_PROVIDER';

/** Stands for the search that the model's provider offers. */
export const NATIVE_BACKEND_ID = 'native';

/** Whichever service is set up, the model provider's own, or one by its id. */
export type SearchBackend = { mode: 'auto' } | { mode: 'native' } | { mode: 'named'; id: string };

/** Reads {@link SEARCH_BACKEND_VAR}, ignoring case and outer spaces. Blank means `auto`. */
export function parseSearchBackend(
  // oxlint-disable-next-line node/no-process-env -- It is the calling plugin's environment that is meant.
  env: Readonly<Record<string, string | undefined>> = process.env,
): SearchBackend {
  const id = env[SEARCH_BACKEND_VAR]?.trim().toLowerCase();
  if (!id || id === 'auto') return { mode: 'auto' };
  return id === NATIVE_BACKEND_ID ? { mode: 'native' } : { mode: 'named', id };
}
