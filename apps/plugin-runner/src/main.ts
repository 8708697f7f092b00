import { readManifest } from '#libs/plugin-guest';
import { importManifest } from './import-manifest.js';
import { serve } from './serve.js';

serve({
  describe: async (launch) => readManifest(await importManifest(launch)).descriptor,
  load: importManifest,
  declaringFetch: '"http" in the plugin\'s uses',
});
