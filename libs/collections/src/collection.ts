import type { input, output, ZodObject } from 'zod';
import type { Scalar } from './backend.js';

/** What the store adds to every record. A schema cannot declare these names. */
export interface RecordStamps {
  /** Unique in its collection. */
  id: string;
  createdAt: Date;
  updatedAt: Date;
}

/** The schema's output, with the store's stamps. */
export type CollectionRecord<Schema extends ZodObject> = output<Schema> & RecordStamps;

/** A value to equal, a list of values, or text to contain, whatever the case of its ASCII letters. */
export type FieldCondition<Value> =
  | Value
  | { in: readonly Value[] }
  | ([Extract<Value, string>] extends [never] ? never : { contains: string });

/** A field that may be missing is asked for with null. */
type Comparable<Value> = Exclude<Value, undefined> | (undefined extends Value ? null : never);

type ScalarKey<Fields, Key extends keyof Fields> = Fields[Key] extends Scalar | undefined ? Key : never;

/** Conditions on `id` and on top-level scalar fields, all of which must hold. An undefined one is ignored. */
export type Where<Fields> = { id?: FieldCondition<string> | undefined } & {
  [Key in keyof Fields as ScalarKey<Fields, Key>]?: FieldCondition<Comparable<Fields[Key]>> | undefined;
};

/** The reads of a collection. Each rejects if a record that it found no longer fits the schema. */
export interface CollectionReader<Schema extends ZodObject = ZodObject> {
  /** The record, or null. */
  findById(id: string): Promise<CollectionRecord<Schema> | null>;
  /** The earliest record that matches, or null. */
  findFirst(query?: { where?: Where<output<Schema>> }): Promise<CollectionRecord<Schema> | null>;
  /** The records that match, oldest first, up to `limit`. */
  findMany(query?: { where?: Where<output<Schema>>; limit?: number }): Promise<CollectionRecord<Schema>[]>;
}

/** A set of records that pass through the schema on every write and read. */
export interface Collection<Schema extends ZodObject = ZodObject> extends CollectionReader<Schema> {
  /** Stores a record under `data.id`, or under a new id. Rejects if the id is taken. */
  create(data: input<Schema> & { id?: string }): Promise<CollectionRecord<Schema>>;
  /** Replaces the given top-level fields, losing no update made at the same time. Null for an unknown id. */
  updateById(id: string, patch: Partial<input<Schema>>): Promise<CollectionRecord<Schema> | null>;
  /** Whether there was such a record. */
  deleteById(id: string): Promise<boolean>;
}
