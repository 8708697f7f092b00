/** A plugin that the owner could install. */
export interface Listing {
  name: string;
  packageName: string;
  version: string | null;
  description: string;
  author: string | null;
  /** What to stage. */
  spec: string;
}
