/** `urgent` is listed under Alerts and wakes an agent. `info` waits for the weekly recap. */
export type Severity = 'urgent' | 'info';

/** A fact that a sentinel found to be true. A text that is too long is cut. */
export interface Finding {
  /** The same for the same fact on every run, and different for another. Up to 500 characters. */
  key: string;
  severity: Severity;
  /** A short label, shown when there is no `ownerLine`. */
  title: string;
  /** The brief for the agent that takes it up. No alert or message shows it. Up to 8,000 characters. */
  detail: string;
  /** What the owner reads: what happened, and why it matters. */
  ownerLine?: string;
  /** One sentinel's findings of a kind share a row. */
  kind?: string;
  /** What it is about. "Stop telling me this" silences the kind for this subject. */
  subject?: { id: string; label: string };
  /** How a row of several reads. `{count}` is replaced. */
  group?: { title: string; ownerLine?: string };
  /** Up to eight, the primary one first. With none, the owner can ask an agent. */
  actions?: FindingAction[];
  /** Who speaks about it. Take it from `owner.agentForRole`, and leave it out when nobody has the role. */
  agentId?: string;
  /** Makes an `info` finding wake its agent, the first time that it is raised. */
  wake?: boolean;
  /** Holds the agent's report for the end of the day, or names what it repeats. */
  notify?: { urgency?: 'today'; dedupeKey?: string };
  /** How long it stays quiet after it spoke: a day if urgent and otherwise a week, unless set. */
  cooldownMs?: number;
  /** Evidence for the agent, up to 16 KiB as JSON. */
  data?: unknown;
}

/** Something that the owner can do about a finding. */
export type FindingAction = OpenAction | RunAction | FillAction | AskAction | DismissAction;

/** Goes to one of the plugin's pages, or to Files. */
export interface OpenAction {
  kind: 'open';
  label: string;
  page?: string;
  item?: string;
  place?: 'files';
}

/** Calls one of the plugin's own tools as the owner. A gated one still asks. */
export interface RunAction {
  kind: 'run';
  label: string;
  tool: string;
  args?: object;
  /** A question to put first. */
  confirm?: string;
  tone?: 'danger';
}

/** Like `run`, with one more argument that the owner types. A row's fills of one tool are one form. */
export interface FillAction {
  kind: 'fill';
  label: string;
  /** The button of a row of several. */
  groupLabel?: string;
  /** Heads the form. */
  title?: string;
  tool: string;
  args?: object;
  field: FillField;
}

/** The argument that the owner types. A date is `YYYY-MM-DD`. */
export interface FillField {
  name: string;
  label: string;
  type: 'number' | 'text' | 'date';
  /** What it was last. */
  value?: string | number;
  hint?: string;
}

/** Hands the brief to the finding's agent. */
export interface AskAction {
  kind: 'ask';
  label?: string;
}

/** Quiets the finding until it has resolved and come back. */
export interface DismissAction {
  kind: 'dismiss';
  label: string;
}
