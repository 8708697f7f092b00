/** Where a work unit stands. `done` and `cancelled` are final. */
export type WorkUnitState = 'assigned' | 'review' | 'blocked' | 'done' | 'cancelled';

/** Work that one agent handed another with `tasks.assign`. */
export interface WorkUnitView {
  /** Eight characters that name it. */
  reference: string;
  state: WorkUnitState;
  creatorUsername: string;
  assigneeUsername: string;
  /** What is to be achieved. */
  outcome: string;
  /** How the creator will judge it. */
  criteria: string;
  /** What the assignee was told besides. */
  context: string;
  createdAt: Date;
  updatedAt: Date;
  /** The unit that this one carries on. */
  follows?: string;
  /** The unit that carries this one on. */
  continuedBy?: string;
  /** For a closed unit: the state that it left, and what closed it. */
  closure?: { from: 'assigned' | 'review' | 'blocked'; via: 'close' | 'continuation' | 'cancellation' };
}

/** Reads the units that the acting agent created or was assigned, in this conversation. */
export interface WorkUnitReader {
  /** Takes a reference, or any start of one that names exactly one unit. Otherwise it gives null. */
  find(reference: string): Promise<WorkUnitView | null>;
}
