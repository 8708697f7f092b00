import {
  type Hook,
  HOOK_PERMISSIONS,
  type HookPermission,
  type HookSet,
  type HookType,
  PRIORITIES,
} from '#libs/plugin-guest';

/** Each completes "It …". */
const PERMISSION_WORDS: Record<HookPermission, string> = {
  read_user_facts: 'searches the facts that Steward has learned about you',
  read_memories: 'searches what Steward remembers of your conversations',
  output_mind_queue: 'sends you notifications',
  llm: 'calls a model on your account, within your budget',
  network: 'sends web requests, to the hosts that it names',
  openrouter_web: 'asks for web search in its model calls, which Steward does not provide',
};

/** Each completes "It …". */
const TYPE_WORDS: Record<HookType, string> = {
  cron: 'runs on a schedule',
  pre_conversation: 'adds to what an agent reads before it answers',
  post_conversation: 'reads each exchange once it is over',
  pre_reflection: 'adds to what a reflection reads',
  post_reflection: 'reads what a reflection concluded',
  callable: 'offers a tool to agents',
  post_inbound_signals: 'reads each message that you send, and can steer the answer',
};

const ALWAYS_READ = [
  "the companion's mood and needs, their history, and your local time",
  'summaries of your recent conversations',
  'what you spend on models',
];

const READ_BY_TYPE: Partial<Record<HookType, string>> = {
  post_inbound_signals: 'each message that you send',
  post_conversation: 'each exchange between you and an agent',
  post_reflection: 'what each reflection concludes',
};

export interface PermissionLine {
  use: HookPermission;
  words: string;
  change: 'added' | 'dropped' | null;
}

/** What a PLUGIN.md declares, for the owner. */
export interface HookOverview {
  hooks: {
    id: string;
    type: HookType;
    entry: string;
    timeoutSeconds: number;
    /** When it runs, and what it can do then. */
    words: string;
    description: string;
    /** Whether it is a callable that the owner may lower to `auto`. */
    canBeLowered: boolean;
  }[];
  /** What it can read with no permission. */
  reads: string[];
  /** Null when it may send no notification. */
  maxPriority: HookSet['maxPriority'] | null;
  /** The labels of its settings. */
  settings: string[];
}

export function overviewOf({ hooks, permissions, maxPriority, settings }: HookSet): HookOverview {
  return {
    hooks: hooks.map((hook) => ({
      id: hook.id,
      type: hook.type,
      entry: hook.entry,
      timeoutSeconds: hook.timeoutSeconds,
      words: `It ${TYPE_WORDS[hook.type]}${detailOf(hook)}.`,
      description: hook.description,
      canBeLowered: canBeLowered(hook),
    })),
    reads: [...ALWAYS_READ, ...new Set(hooks.flatMap(({ type }) => READ_BY_TYPE[type] ?? []))],
    maxPriority: permissions.includes('output_mind_queue') ? maxPriority : null,
    settings: settings.map(({ label }) => label),
  };
}

export function canBeLowered(hook: Hook): boolean {
  return hook.type === 'callable' && !hook.requiresApproval;
}

/** `installed` are those of the version that it would replace. */
export function permissionLinesOf(
  { permissions, maxPriority }: HookSet,
  installed = permissions,
): PermissionLine[] {
  const cap = `, of priority up to ${maxPriority}${maxPriority === 'bypass' ? ', which ignores quiet hours' : ''}`;
  return HOOK_PERMISSIONS.flatMap((use): PermissionLine[] => {
    const [has, had] = [permissions.includes(use), installed.includes(use)];
    if (!has) return had ? [{ use, words: PERMISSION_WORDS[use], change: 'dropped' }] : [];
    const words = PERMISSION_WORDS[use] + (use === 'output_mind_queue' ? cap : '');
    return [{ use, words, change: had ? null : 'added' }];
  });
}

/** Where one PLUGIN.md reaches further than another, apart from its hosts. */
export function hookWideningsOf(before: HookSet | null, after: HookSet): string[] {
  const added = permissionLinesOf(after, before?.permissions ?? []).filter(
    ({ change }) => change === 'added',
  );
  return [...added.map(({ words }) => `It now ${words}.`), ...wideningsBeyondPermissions(before, after)];
}

export function wideningsBeyondPermissions(before: HookSet | null, after: HookSet): string[] {
  const typesOf = (set: HookSet | null): Set<HookType> => new Set(set?.hooks.map(({ type }) => type));
  const widenings = [...typesOf(after).difference(typesOf(before))].map(
    (type) => `It now has a ${type} hook, which ${TYPE_WORDS[type]}.`,
  );
  if (before && PRIORITIES.indexOf(after.maxPriority) < PRIORITIES.indexOf(before.maxPriority)) {
    widenings.push(`Its priority cap rises from ${before.maxPriority} to ${after.maxPriority}.`);
  }
  return widenings;
}

function detailOf(hook: Hook): string {
  if (hook.type === 'cron') return `: ${hook.schedule}, in UTC`;
  if (hook.type === 'callable' && hook.requiresApproval) return ', which always asks you first';
  return 'target' in hook && hook.target !== 'all' ? ` (${hook.target} only)` : '';
}
