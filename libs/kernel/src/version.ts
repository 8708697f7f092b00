import { createRequire } from 'node:module';

const manifest: { version: string } = createRequire(import.meta.url)('steward-host/package.json');

export const VERSION: string = manifest.version;
