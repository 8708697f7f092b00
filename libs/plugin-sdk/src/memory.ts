/** Who can read an entry: the agent that wrote it, or every agent. */
export type MemoryScope = 'private' | 'shared';

/** Something an agent wrote down. */
export interface MemoryNote {
  id: string;
  text: string;
  /** An ISO instant. */
  createdAt: string;
  kind: string;
  scope: MemoryScope;
  /** Set when it was written with other people's text in view. */
  caution?: string;
}

/** How the owner likes something done. */
export interface MemoryPreference {
  key: string;
  value: string;
  scope: MemoryScope;
  /** Set when it was written with other people's text in view. */
  caution?: string;
}

/** Memory, as the calling agent: its own entries and the shared ones. Entries are private unless asked. */
export interface MemoryArea {
  note(text: string, options?: { kind?: string; scope?: MemoryScope }): Promise<{ id: string }>;
  /** The best matches first. */
  recall(query: string, options?: { limit?: number }): Promise<MemoryNote[]>;
  /** False when the agent can see no such note. */
  forget(id: string): Promise<boolean>;
  /** Replaces the value that the key had in that scope. */
  setPreference(key: string, value: string, options?: { scope?: MemoryScope }): Promise<void>;
  preferences(): Promise<MemoryPreference[]>;
}
