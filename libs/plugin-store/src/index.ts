export { openStore } from './open-store.js';
export { PluginFolders, STAGING } from './plugin-folders.service.js';
export { PluginStoreModule } from './plugin-store.module.js';
export type { DataOwner, PluginRecord } from './record.js';
export { type Ledger, PluginRecords } from './records.service.js';
export { describeSource, parseSpec, type Source, sourceOfUpdate } from './source.js';
export { type Claims, expiryOf, type PackageFacts, type Stage } from './stage.js';
export { Stages } from './stages.service.js';
export { hashTree } from './tree-hash.js';
