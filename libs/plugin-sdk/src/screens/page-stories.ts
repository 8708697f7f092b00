import type { ComponentBase } from './page-components.js';
import type { QueryRef, RouteRef, ToolRef, Visibility } from './page-parts.js';
import type { Path, ValueRef } from './vocabulary.js';

/** Cards of news, each of which opens to its sources. The rows are {@link StoryRow}s. */
export interface StoriesComponent extends ComponentBase {
  kind: 'stories';
  query: QueryRef;
  rows: Path;
  /** Heads each group with a link that sets `param` to the group's id. */
  groups?: { param: string; label?: string };
  /** The menu of each story. */
  ways?: StoryWay[];
  /** A link from the open story to an agent's chat, where `context` begins the message. */
  ask?: StoryLink & { context?: { title: ValueRef; text: ValueRef; suggestions?: string[] } };
  edition?: StoryLink;
  /** The page's parameter that holds the open story. The default is `story`. */
  param?: string;
  /** When there is no story, the first of these that holds of the answer is drawn. */
  emptyStates?: StoriesEmptyState[];
}

/** A link on an open story. */
export interface StoryLink {
  label: string;
  to: RouteRef;
  when?: Visibility;
}

/** An argument of a {@link StoryWay}. `item` reads within one element of `each`. */
export type StoryArg = ValueRef | { row: Path } | { item: Path };

/** An entry of a story's menu. */
export interface StoryWay extends ToolRef<StoryArg> {
  /** An array in the row. The entry is offered once for each of its first four elements. */
  each?: Path;
  hint?: string;
  group?: string;
  when?: Visibility;
  /** Takes the story out of view at once. */
  hides?: true;
  /** Offered for eight seconds after the story is hidden. */
  undo?: { tool: string; label: string; args: Record<string, StoryArg> };
}

/** Why there are no stories, and what to do about it. */
export interface StoriesEmptyState {
  when: Visibility;
  title: string;
  text?: string;
  warm?: true;
  /** Each leads `to` somewhere, or has parameters of the page to `set`. */
  actions?: { label: string; to?: RouteRef; set?: Record<string, string> }[];
}

/** One story. A `logo`, and an image's `key`, name one of the plugin's assets. */
export interface StoryRow {
  id: string;
  title: string;
  outlets: { id?: string; name: string; logo?: string }[];
  lead?: string;
  summary?: string;
  update?: string;
  url?: string;
  ago?: string;
  opinion?: boolean;
  languages?: string;
  quiet?: boolean;
  kicker?: string;
  meta?: string;
  mark?: { kind: 'told' | 'new'; text: string };
  group?: { id: string; name: string };
  sources?: { title: string; url?: string; outlet: string; logo?: string; meta?: string }[];
  timeline?: { at: string; text: string; told?: boolean }[];
  image?: { key: string; caption?: string; credit?: string; outlet: string; url: string };
  titleAttribution?: string;
  summaryAttribution?: string;
  updateAttribution?: string;
}
