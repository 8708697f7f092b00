export { MemoryAreaProvider } from './memory.area.js';
export type { MemoryEntry } from './memory.entity.js';
export { MemoryModule } from './memory.module.js';
export { type MemoryFilter, MemoryService } from './memory.service.js';
export { RecalledSources } from './recalled-sources.service.js';
