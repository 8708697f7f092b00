export {
  descriptorSchema,
  EDITION,
  type PluginDescriptor,
  unrecordedIn,
  watcherIdOf,
} from '#libs/plugin-guest';
export { builtInPlugins } from './built-in-plugins.js';
export { inProcessPlugin } from './in-process.js';
export { installedPlugin } from './installed-plugin.js';
export { describeLayout } from './describe-layout.js';
export { PluginRuntimeModule } from './plugin-runtime.module.js';
export {
  brokenPlugin,
  type Connection,
  type HostLink,
  type Isolation,
  type PluginFormat,
  type PluginPackage,
  type PluginSource,
} from './plugin-source.js';
export { type Claim, refuseReserved } from './reserved-names.js';
export { Sandbox } from './sandbox/sandbox.service.js';
export { GATEWAY_PORT } from './scripts/confinement.js';
export type { ScriptResult } from './scripts/run-to-end.js';
export type { ScriptRun } from './scripts/scripts.js';
