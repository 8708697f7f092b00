/** Stands where an agent's id would, for a call that no agent made. An agent's id has no colon. */
export type Payer = `plugin:${string}` | 'steward:reflection' | 'steward:memory';
