import { clip, type Scrubber } from '#libs/kernel';

const MAX_EMBEDDED_LENGTH = 2_000;

/** What made the stored vectors. Those of two spaces cannot be compared. */
export interface Space {
  id: string;
  account: string;
  model: string;
  dimensions: number;
}

/** Why the vectors cannot belong to the space, if so. */
export function misfitOf({ model, dimensions }: Space, vectors: number[][]): string | undefined {
  const odd = vectors.find(({ length }) => length !== dimensions);
  if (!odd) return undefined;
  return `${model} now gives vectors of ${odd.length} numbers, and memory holds ones of ${dimensions}. Choose the model again to redo them.`;
}

/** Only the start of a long text is embedded. It is scrubbed first, since half a secret would no longer be found. */
export function embeddedPartOf(text: string, scrubber: Scrubber): string {
  return clip(scrubber.text(text), MAX_EMBEDDED_LENGTH);
}
