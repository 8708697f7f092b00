/** Steward's own spelling comes first. The other is that of plugins written for buddi, which run unchanged. */
export const PACKAGE_KEYS = ['steward', 'buddi'] as const;
export const CLAIMS_FILES = ['steward.md', 'buddi.md'] as const;

export const STEWARD_PACKAGE = 'steward-host';
export const COLLEGIUM_SDK = '@collegium/sdk';

const HOST_PACKAGES = new Set([STEWARD_PACKAGE, '@buddi/core', COLLEGIUM_SDK]);

/** The runner provides these itself. Whatever a registry holds under their names is a stranger's. */
export function isHostPackage(name: string): boolean {
  return HOST_PACKAGES.has(name.toLowerCase());
}

/** The manifest of a hook plugin. */
export const MANIFEST_FILE = 'PLUGIN.md';
