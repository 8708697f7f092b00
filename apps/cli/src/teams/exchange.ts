import type { ApiClient } from '../api/api.client.js';
import type { RunDto } from '../api/dtos.js';

/** Above the runs that one message can lead to. */
const RUNS_READ = 200;

/** Each run that one message leads to in a group. The next is looked for once the caller has seen the last end. */
export async function* runsOfExchange(
  api: ApiClient,
  conversationId: string,
  requestId: string,
): AsyncGenerator<RunDto> {
  const seen = new Set<string>();
  for (;;) {
    const { items } = await api.list<RunDto>('/api/runs', { conversationId }, RUNS_READ);
    const next = items.findLast((run) => run.requestId === requestId && !seen.has(run.id));
    if (!next) return;
    seen.add(next.id);
    yield next;
  }
}
