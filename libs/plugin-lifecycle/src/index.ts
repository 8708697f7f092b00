export type { InstallCard, Review } from './card.js';
export { Catalog, type PluginDetail, type PluginRow } from './catalog.service.js';
export { describePackage } from './describe-package.js';
export { type Approval, Installer, type InstallOutcome } from './installer.service.js';
export { PluginLifecycleModule } from './plugin-lifecycle.module.js';
export { readRecorded } from './recorded.js';
export { Serving } from './serving.service.js';
export type { Area, Confinement, Summary } from './summary.js';
export { type UninstallOptions, type UninstallPlan, Uninstaller } from './uninstaller.service.js';
