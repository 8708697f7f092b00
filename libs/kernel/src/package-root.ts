import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The folder of this copy of Steward, whether it runs from its source or from `dist/`. */
export const PACKAGE_ROOT: string = dirname(
  createRequire(import.meta.url).resolve('steward-host/package.json'),
);
