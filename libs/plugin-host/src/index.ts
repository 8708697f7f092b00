export { LoadReport } from './load-report.service.js';
export { PluginHostModule } from './plugin-host.module.js';
export { pluginModule } from './plugin.module.js';
