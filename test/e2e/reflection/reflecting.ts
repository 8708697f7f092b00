import { expect } from '@jest/globals';
import { eventually } from '../../harness/index.js';
import { says } from '../../harness/model.js';
import type { ownerOf } from '../../harness/owner.js';

/** A model's answer to a reflection. */
export function distils(summary: string, ...facts: string[]) {
  return says(
    JSON.stringify({ summary, facts: facts.map((text) => ({ text, category: 'person', conversation: 1 })) }),
  );
}

export function ended(owner: ReturnType<typeof ownerOf>, id: string) {
  return eventually(async () => {
    const run = await owner.get(`/api/reflection/runs/${id}`);
    expect(run.finishedAt).not.toBeNull();
    return run;
  });
}
