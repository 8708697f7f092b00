import type { SetupAnswer } from '#libs/plugin-sdk';
import { isInRange } from './areas/plugins.area.js';
import type { HostedPlugin } from './hosted-plugin.js';

/** Where one entry of a plugin's `requires` or `optional` stands. */
export interface Requirement {
  name: string;
  range: string;
  isOptional: boolean;
  state: 'ready' | 'missing' | 'disabled' | 'out-of-range' | 'not-loaded' | 'needs-setup';
  /** The version that is installed. */
  version: string | null;
  /** The state and its fix, in a sentence. */
  note: string;
}

type Standing = Pick<Requirement, 'state' | 'note'>;

export function standingOf(
  name: string,
  range: string,
  found?: HostedPlugin,
  setup?: SetupAnswer | null,
): Standing {
  if (!found)
    return { state: 'missing', note: `Needs ${name} ${range}, which is not installed. Install it.` };
  const { version } = found.descriptor;
  if (!found.source.isEnabled)
    return { state: 'disabled', note: `Needs ${name}, which is disabled. Enable it.` };
  if (!isInRange(found, range)) {
    return { state: 'out-of-range', note: `Needs ${name} ${range}, and ${version} is installed. Update it.` };
  }
  if (!found.isServing) return { state: 'not-loaded', note: `Needs ${name}, which is not loaded.` };
  if (setup?.ready === false) {
    return { state: 'needs-setup', note: `Needs ${name} to be set up. ${setup.note ?? ''}`.trim() };
  }
  return { state: 'ready', note: `${name} ${version} is here.` };
}
