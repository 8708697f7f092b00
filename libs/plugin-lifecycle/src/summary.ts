import type { ProposalDrift } from '#libs/platform';
import type { HookPermission } from '#libs/plugin-guest';
import { type Isolation, type PluginDescriptor, unrecordedIn, watcherIdOf } from '#libs/plugin-runtime';
import { PLUGIN_USE_WORDS, PLUGIN_USES, type PluginUse, pluginUsesChange, type Tier } from '#libs/plugin-sdk';
import { periodInWords } from '#libs/scheduler';

const ISOLATION_SENTENCES: Record<Isolation, string> = {
  'built-in': 'It ships with Steward, and runs inside it.',
  sandboxed:
    'It runs in a sandbox, where it reads its own package, writes its own folder, and reaches everything else only through Steward.',
  restricted:
    "This machine has no working sandbox, so only Node's permission model confines it. That stops mistakes, and may not stop code written to get out.",
  trusted:
    'It runs unconfined. It can read your files and keys, reach any address and act without approval, as any program that you start can.',
};

export interface Confinement {
  level: Isolation;
  sentence: string;
}

export interface Area {
  use: PluginUse | HookPermission;
  words: string;
  /** Against the version that is installed. */
  change: 'added' | 'dropped' | null;
}

/** What a plugin brings, from its manifest. */
export interface Summary {
  /** Those that run with nobody asked come first. */
  tools: { name: string; tier: Tier; ownerOnly: boolean; description: string }[];
  schema: string | null;
  collections: string[];
  /** What can be set for each agent. */
  settings: string[];
  skills: { name: string; description: string }[];
  timers: { id: string; description: string; period: string }[];
  /** Only suggested: none is scheduled until the owner adds it. */
  missions: { id: string; name: string; cron: string }[];
  metrics: { id: string; description: string }[];
  /** What it puts in the dashboard, a line each. */
  screens: string[];
  hosts: { host: string; why: string }[];
  hostsNote: string;
  proposals: ProposalDrift[];
  /** What the manifest asks for that will not happen. */
  notes: string[];
}

export function confinementOf(level: Isolation): Confinement {
  return { level, sentence: ISOLATION_SENTENCES[level] };
}

/** Every layout plugin has `http`, so for one that is held to its hosts and declares none, the usual words say too much. */
export function areasOf(
  { uses, network }: Pick<PluginDescriptor, 'uses' | 'network'>,
  hasFixedHosts: boolean,
  installed = uses,
): Area[] {
  const isClosed = hasFixedHosts && network.length === 0;
  const words = {
    ...PLUGIN_USE_WORDS,
    ...(isClosed && { http: 'sends no web request, unless you allow it an address' }),
  };
  const { added, removed } = pluginUsesChange(installed, uses);
  const changeOf = (use: PluginUse): Area['change'] => {
    if (added.includes(use)) return 'added';
    return removed.includes(use) ? 'dropped' : null;
  };
  return PLUGIN_USES.filter((use) => uses.includes(use) || removed.includes(use)).map((use) => ({
    use,
    words: words[use],
    change: changeOf(use),
  }));
}

export function summaryOf(
  descriptor: PluginDescriptor,
  level: Isolation,
  proposals: ProposalDrift[],
): Summary {
  const { name: plugin, tools, schema, sentinels, sources, missions, metrics, network, toolset } = descriptor;
  return {
    tools: tools
      .map(({ name, tier, ownerOnly, description }) => ({ name, tier, ownerOnly, description }))
      .toSorted((a, b) => Number(b.tier === 'auto') - Number(a.tier === 'auto')),
    schema,
    collections: toolset?.collections ?? [],
    settings: Object.keys(Object(toolset?.settingsSchema?.properties)),
    skills:
      toolset?.skills.map(({ name, description }) => ({ name: `${plugin}::${name}`, description })) ?? [],
    timers: [...sentinels, ...sources].map(({ id, description, every }) => ({
      id: watcherIdOf(plugin, id),
      description,
      period: periodInWords(every),
    })),
    missions: missions.map(({ id, name, cron }) => ({ id, name, cron })),
    metrics: metrics.map(({ id, description }) => ({ id, description })),
    screens: screensOf(descriptor),
    hosts: network,
    hostsNote: hostsNoteOf(level, descriptor),
    proposals,
    notes: notesOn(descriptor, level),
  };
}

function screensOf({ pages, widgets, home, views }: PluginDescriptor): string[] {
  return [
    ...pages.map(
      ({ title, place }) => `${title}, a page in ${place === 'rail' ? 'the sidebar' : 'Settings'}`,
    ),
    ...widgets.map(({ title }) => `${title}, a widget`),
    ...home.map(({ title, placement }) => `${title}, a ${placement} on Home`),
    ...views.map(({ tool, title = tool }) => `${title}, on the canvas`),
  ];
}

function notesOn(descriptor: PluginDescriptor, level: Isolation): string[] {
  const { network, hasPreviews } = descriptor;
  const isConfined = level === 'sandboxed' || level === 'restricted';
  const unrecorded = unrecordedIn(descriptor);
  const ignored = descriptor.ignored.filter((key) => !unrecorded.includes(key));
  const unmatchable = network.map(({ host }) => host).filter((host) => /[/\s]/.test(host));
  const notes = [
    ignored.length > 0 && `Steward does nothing with these keys of its manifest: ${ignored.join(', ')}.`,
    unrecorded.length > 0 &&
      `It was installed by an earlier Steward, which did not record: ${unrecorded.join(', ')}. Install the same version again to turn that on. Its data stays.`,
    hasPreviews && isConfined && 'Its previews are not served, since only a trusted plugin may offer them.',
    ...unmatchable.map(
      (host) => `${host} matches no request. A host is a bare name, such as api.example.com.`,
    ),
  ];
  return notes.filter((note) => note !== false);
}

function hostsNoteOf(level: Isolation, { uses, toolset, hookSet }: PluginDescriptor): string {
  if (level === 'trusted' || level === 'built-in') return 'Nothing holds it to a list of hosts.';
  if (!uses.includes('http')) return 'It cannot send web requests.';
  if (toolset || hookSet)
    return 'Requests to a host that it has not declared are refused, unless you allow the address.';
  return 'Requests to a host that it has not declared are refused. It may declare more while it runs, and each is then listed with the plugin.';
}
