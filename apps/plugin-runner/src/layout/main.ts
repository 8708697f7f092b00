import { serve } from '../serve.js';
import { ADVICE } from './flaws.js';
import { importLayout } from './import-layout.js';

serve({
  async describe(launch) {
    const { manifest, findings } = await importLayout(launch);
    const isAccepted = await manifest.settings?.parseAsync({}).then(
      () => true,
      () => false,
    );
    return { ...findings, acceptsNoSettings: isAccepted ?? true };
  },
  async load(launch) {
    const { manifest, findings } = await importLayout(launch);
    const [fault] = findings.faults;
    if (fault) throw new Error(`${fault.file}: ${fault.problem}`);
    return manifest;
  },
  advice: ADVICE,
});
