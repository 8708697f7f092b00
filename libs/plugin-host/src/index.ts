export { LivePlugins } from './live-plugins.service.js';
export { PluginHostModule } from './plugin-host.module.js';
export { pluginModule } from './plugin.module.js';
export type { PluginStatus } from './plugin-status.js';
export type { Requirement } from './requirements.js';
