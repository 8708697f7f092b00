import type { ViewDescriptor } from '#libs/plugin-sdk';
import type { CallOutline } from '#libs/runs';

export const SHOW = 'canvas.show';
export const OPEN = 'canvas.open';
export const CLEAR = 'canvas.clear';

const MAX_TABS = 20;
/** A shorter result with no view reads well enough in its step. */
const MIN_STRUCTURED_LENGTH = 600;

/** Why a call is drawn, from the strongest claim on the canvas to the weakest. */
export const CLAIMS = ['shown', 'view', 'structured'] as const;

export interface CanvasTab {
  /** The tool call's. */
  id: string;
  title: string;
  renderer: string;
  claim: (typeof CLAIMS)[number];
}

export interface CanvasTabs {
  /** Oldest first. */
  tabs: CanvasTab[];
  frontId: string | null;
}

type ViewOf = (tool: string) => ViewDescriptor | undefined;

/** What was drawn since the canvas was last cleared. In front is the strongest claim of the last run that drew. */
export function canvasTabs(calls: CallOutline[], viewOf: ViewOf): CanvasTabs {
  const clearedAt = calls.findLastIndex(({ tool, state }) => tool === CLEAR && state === 'succeeded');
  const drawn = calls.slice(clearedAt + 1).flatMap((call) => {
    const tab = tabOf(call, viewOf(call.tool));
    return tab ? { tab, runId: call.runId } : [];
  });
  const ofLastRun = drawn.filter(({ runId }) => runId === drawn.at(-1)?.runId).map(({ tab }) => tab);
  const [front] = CLAIMS.flatMap((claim) => ofLastRun.findLast((tab) => tab.claim === claim) ?? []);
  const all = drawn.map(({ tab }) => tab);
  const tabs = all.filter((tab, index) => tab === front || index >= all.length - MAX_TABS);
  return { tabs, frontId: front?.id ?? null };
}

function tabOf(call: CallOutline, view: ViewDescriptor | undefined): CanvasTab | undefined {
  const { id, tool, state, actionId, resultStart } = call;
  // A request is worth seeing before it is approved.
  const isReady = state === 'succeeded' || (view?.renderer === 'envelope' && actionId !== null);
  if (!isReady) return undefined;
  if (tool === SHOW || tool === OPEN) {
    const { title, renderer }: Pick<CanvasTab, 'title' | 'renderer'> = JSON.parse(resultStart);
    return { id, title, renderer, claim: 'shown' };
  }
  if (view) return { id, title: view.title ?? tool, renderer: view.renderer, claim: 'view' };
  const isSubstantial = resultStart.length >= MIN_STRUCTURED_LENGTH && /^[[{]/.test(resultStart);
  return isSubstantial ? { id, title: tool, renderer: 'structured', claim: 'structured' } : undefined;
}
