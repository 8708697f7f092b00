import type { RecordBackend } from '#libs/collections';
import type { ToolTurnScope, WorkUnitView } from '#libs/layout-sdk';

/** The call that is being served. The host knows which, so none of these names an agent or a run. */
export interface TurnArea {
  facts(): Promise<Omit<ToolTurnScope, 'isGranted'> & { granted: string[] }>;
  /** As the owner set them for the acting agent. */
  settings(): Promise<unknown>;
  findWorkUnit(reference: string): Promise<WorkUnitView | null>;
}

/** What the tools of a layout plugin are built on. No manifest can ask for them. */
export interface ToolsetAreas {
  records: RecordBackend;
  turn: TurnArea;
}
