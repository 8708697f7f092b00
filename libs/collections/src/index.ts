export type { Condition, RecordBackend, RecordPage, RecordQuery, Scalar, StoredRecord } from './backend.js';
export { checked } from './checked-backend.js';
export type {
  Collection,
  CollectionReader,
  CollectionRecord,
  FieldCondition,
  RecordStamps,
  Where,
} from './collection.js';
export { collectionOf, readerOf, STAMPS } from './collection-of.js';
export { comparableFields } from './conditions.js';
export { PAGE, QUOTA } from './limits.js';
export { MemoryBackend } from './memory-backend.js';
