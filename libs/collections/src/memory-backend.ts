import { randomUUID } from 'node:crypto';
import type { RecordBackend, RecordPage, RecordQuery, StoredRecord } from './backend.js';
import { comparableFields, holds } from './conditions.js';

/** For a plugin's tests. A Map keeps the order of insertion, and a replaced entry keeps its place. */
export class MemoryBackend implements RecordBackend {
  private readonly collections = new Map<string, Map<string, StoredRecord>>();
  private writes = 0;

  constructor(private readonly now: () => Date) {}

  async insert(collection: string, givenId: string | null, json: string): Promise<StoredRecord | null> {
    const id = givenId ?? randomUUID();
    if (this.recordsOf(collection).has(id)) return null;
    return this.write(collection, { id, json, position: this.writes + 1, createdAt: this.now() });
  }

  async find(collection: string, { conditions, after, limit }: RecordQuery): Promise<RecordPage> {
    const matches = ({ id, json }: StoredRecord): boolean => {
      const fields = comparableFields(id, json);
      return conditions.every((condition) => holds(condition, fields));
    };
    const records = this.recordsOf(collection)
      .values()
      .filter((record) => record.position > after && matches(record))
      .take(limit)
      .toArray();
    return { records, isCut: records.length === limit };
  }

  async replace(
    collection: string,
    id: string,
    revision: number,
    json: string,
  ): Promise<StoredRecord | null> {
    const current = this.recordsOf(collection).get(id);
    return current?.revision === revision ? this.write(collection, { ...current, json }, this.now()) : null;
  }

  async remove(collection: string, id: string): Promise<boolean> {
    return this.recordsOf(collection).delete(id);
  }

  private write(
    collection: string,
    content: Omit<StoredRecord, 'revision' | 'updatedAt'>,
    updatedAt = content.createdAt,
  ): StoredRecord {
    const record = { ...content, revision: ++this.writes, updatedAt };
    this.recordsOf(collection).set(record.id, record);
    return record;
  }

  private recordsOf(collection: string): Map<string, StoredRecord> {
    const records = this.collections.get(collection) ?? new Map<string, StoredRecord>();
    this.collections.set(collection, records);
    return records;
  }
}
