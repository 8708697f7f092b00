import { readManifest } from '#libs/plugin-guest';
import { importManifest } from './import-manifest.js';
import { serve } from './serve.js';

serve({
  describe: async (launch) => readManifest(await importManifest(launch)).descriptor,
  load: importManifest,
  advice: {
    forFetch: '"http" in the plugin\'s uses',
    forDenial: 'write under steward.dir.path and reach the web through steward.http',
  },
});
