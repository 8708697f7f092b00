export type Scalar = string | number | boolean | null;

/** On a top-level field, or on `id`. A null in `oneOf` also matches a missing field. */
export type Condition = { field: string; oneOf: Scalar[] } | { field: string; contains: string };

export interface StoredRecord {
  id: string;
  /** The fields, as the text of a JSON object. */
  json: string;
  /** Grows with the order of insertion. */
  position: number;
  /** New at each write, and never used again. */
  revision: number;
  createdAt: Date;
  updatedAt: Date;
}

export interface RecordQuery {
  /** All must hold. */
  conditions: Condition[];
  /** A position, or 0 for the start. */
  after: number;
  limit: number;
}

export interface RecordPage {
  records: StoredRecord[];
  /** Whether the backend stopped at a limit, so that more may match. */
  isCut: boolean;
}

/** Where one plugin's records are kept. It knows no schema, and takes and gives only data that can cross the wire. */
export interface RecordBackend {
  /** Mints the id when given null. Answers null when the id is taken. */
  insert(collection: string, id: string | null, json: string): Promise<StoredRecord | null>;
  /** In the order of insertion. */
  find(collection: string, query: RecordQuery): Promise<RecordPage>;
  /** Answers null when the record is gone, or is no longer at that revision. */
  replace(collection: string, id: string, revision: number, json: string): Promise<StoredRecord | null>;
  remove(collection: string, id: string): Promise<boolean>;
}
