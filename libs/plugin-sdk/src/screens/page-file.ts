/** Registered, so that every copy of the SDK makes and finds the same mark. */
const PAGE_FILE = Symbol.for('buddi.page-file');

/** A file that a page's query answers with in place of JSON. */
export interface PageFile {
  /** Its content. */
  body: Buffer | ReadableStream;
  /** Its MIME type. */
  contentType: string;
  /** The name to save it under. */
  filename: string;
  /** `inline` is honoured for plain text, passive images and PDF. Anything else is downloaded. */
  disposition: 'inline' | 'attachment';
  /** In bytes, for a stream whose length is known. */
  size?: number;
  /** Lets the browser keep a copy, which it uses while the bytes stay the same. */
  immutable?: boolean;
}

/** A copy of `file` with the mark that tells it from data. */
export function pageFile(file: PageFile): PageFile {
  const marked = { ...file, [PAGE_FILE]: true };
  return marked;
}

/** Whether the value came from {@link pageFile}. */
export function isPageFile(value: unknown): value is PageFile {
  return typeof value === 'object' && value !== null && PAGE_FILE in value && value[PAGE_FILE] === true;
}
