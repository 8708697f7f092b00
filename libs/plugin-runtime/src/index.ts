export { builtInPlugins } from './built-in-plugins.js';
export { inProcessPlugin } from './in-process.js';
export type { HostFactory, PluginIdentity, PluginSource } from './plugin-source.js';
