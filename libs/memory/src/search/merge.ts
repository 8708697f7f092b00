export interface WordHit {
  id: string;
  /** The share of the query's words that the entry holds, from 0 to 1, with rare words weighing more. */
  coverage: number;
}

export interface MeaningHit {
  id: string;
  cosine: number;
}

export interface Hit {
  id: string;
  /** From 0 to 1: the greater of the cosine and the coverage. */
  similarity: number;
}

/** Every entry is somebody's nearest. Below this, no model takes two texts to be related. */
const MIN_COSINE = 0.15;
const WORD_WEIGHT = 1;

/**
 * Best first. Each model has its own range of cosines, so they are stretched to run from 0 for the farthest
 * candidate to 1 for the nearest. With no cosines, the order is that of the words.
 */
export function merge(byWords: WordHit[], byMeaning: MeaningHit[]): Hit[] {
  if (byMeaning.length === 0) return byWords.map(({ id, coverage }) => ({ id, similarity: coverage }));
  const coverages = new Map(byWords.map(({ id, coverage }) => [id, coverage]));
  const cosines = new Map(byMeaning.map(({ id, cosine }) => [id, cosine]));
  const farthest = Math.max(Math.min(...cosines.values()), 0);
  const range = Math.max(Math.max(...cosines.values()) - farthest, Number.EPSILON);

  const related = byMeaning.filter(({ cosine }) => cosine >= MIN_COSINE).map(({ id }) => id);
  const scored = Array.from(new Set([...coverages.keys(), ...related]), (id) => {
    const coverage = coverages.get(id) ?? 0;
    const cosine = cosines.get(id);
    // An entry that still waits for its vector is taken to be as near as its words make it.
    const nearness = cosine === undefined ? coverage : Math.max(cosine - farthest, 0) / range;
    const similarity = Math.min(Math.max(cosine ?? 0, coverage), 1);
    return { id, similarity, score: nearness + WORD_WEIGHT * coverage };
  });
  return scored.toSorted((a, b) => b.score - a.score).map(({ id, similarity }) => ({ id, similarity }));
}
