export { MemoryAreaProvider } from './memory.area.js';
export { EVERY_AGENT, type MemoryEntry, REFLECTION_ID } from './memory.entity.js';
export { MemoryModule } from './memory.module.js';
export { type MemoryFilter, MemoryService } from './memory.service.js';
export { RecalledSources } from './recalled-sources.service.js';
export { EmbeddingLedger } from './embedding/embedding-ledger.service.js';
export { type EmbeddingChoice, Embeddings, type EmbeddingStatus } from './embedding/embeddings.service.js';
export type { Corpus } from './search/corpus.js';
export { type FoundEntry, MemorySearch, type SearchResult } from './search/memory-search.service.js';
