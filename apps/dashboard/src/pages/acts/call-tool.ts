import { QueryObserver } from '@tanstack/react-query';
import { api, bodyOf, type Schemas } from '../../api/client';
import { type Key, queryClient, refresh, type Reply } from '../../api/queries';
import { type Approval, approvalQuery } from '../../approvals/use-approvals';

export type Ending =
  | { kind: 'done'; output: unknown }
  | { kind: 'failed'; message: string }
  /** The owner let it go, so there is nothing to mend. */
  | { kind: 'dropped'; message: string };

/**
 * Follows a call to its end, through an approval if it raises one. That is done outside React, because what the
 * tool changes often takes its own button off the page.
 */
export async function callTool(
  request: Reply<Schemas['ToolOutcomeDto']>,
  onCard: (actionId: string) => void,
): Promise<Ending> {
  try {
    const { ok, output, actionId, message = 'The call was refused.' } = await bodyOf(request);
    if (ok) return { kind: 'done', output };
    if (!actionId) return { kind: 'failed', message };
    onCard(actionId);
    return await endOfAction(actionId);
  } catch (error) {
    return { kind: 'failed', message: (error as Error).message };
  }
}

export function actAsOwner(
  plugin: string,
  tool: string,
  args: Record<string, unknown>,
): Reply<Schemas['ToolOutcomeDto']> {
  return api.POST('/api/pages/{plugin}/act', { params: { path: { plugin } }, body: { tool, args } });
}

/** Resolves once the plugin's queries hold what is true now. */
export async function readAgain(plugin: string): Promise<void> {
  const queryKey: Key = ['plugin-query', plugin];
  await refresh(queryKey);
  // The write's own live event may have dropped those reads for newer ones.
  await queryClient.refetchQueries(
    { queryKey, type: 'active', predicate: ({ state }) => state.isInvalidated && !state.error },
    { cancelRefetch: false },
  );
}

function endOfAction(id: string): Promise<Ending> {
  return new Promise((resolve) => {
    const observer = new QueryObserver(queryClient, approvalQuery(id));
    observer.subscribe(({ data }) => {
      const ending = data && endingOf(data);
      if (!ending) return;
      observer.destroy();
      resolve(ending);
    });
  });
}

/** An unknown outcome is no end: its card stays, and asks the owner what happened. */
function endingOf({ state, output, note }: Approval): Ending | undefined {
  switch (state) {
    case 'succeeded':
      return { kind: 'done', output };
    case 'failed':
      return { kind: 'failed', message: `It was approved, but failed. ${note ?? ''}` };
    case 'refused':
      return { kind: 'failed', message: `It was refused, and nothing was done. ${note ?? ''}` };
    case 'rejected':
      return { kind: 'dropped', message: 'You rejected it, so nothing was done.' };
    case 'expired':
      return { kind: 'dropped', message: 'The request expired, so nothing was done.' };
    default:
      return undefined;
  }
}
