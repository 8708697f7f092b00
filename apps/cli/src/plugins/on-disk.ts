import { clip, loadConfig } from '#libs/kernel';
import type { PluginDto } from '../api/dtos.js';
import { Failure } from '../failure.js';

export interface ListedPlugin extends Omit<
  PluginDto,
  'state' | 'tools' | 'requirements' | 'lastFault' | 'setupRoute'
> {
  state: PluginDto['state'] | 'not-loaded';
}

/** The plugins that the next start would load. */
export async function pluginsOnDisk(warn: (problem: string) => void): Promise<ListedPlugin[]> {
  const { builtInPlugins, Sandbox } = await import('#libs/plugin-runtime');
  const { readRecorded } = await import('#libs/plugin-lifecycle');
  const config = loadConfig();
  const sandbox = new Sandbox(config);
  const { sources, problem } = await readRecorded(config);
  if (problem) warn(problem);

  const plugins: ListedPlugin[] = [];
  for (const { descriptor, format, origin, isEnabled } of [...(await builtInPlugins()), ...sources]) {
    const { name, version, description } = descriptor;
    const isolation =
      origin === 'built-in' ? origin : await sandbox.isolationFor(format, origin === 'trusted');
    const state = isEnabled ? 'not-loaded' : 'disabled';
    plugins.push({ name, version, description, format, isolation, state, problem: null, setupNote: null });
  }
  return plugins.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** For when a plugin has to be kept out of the next start. */
export async function disableOnDisk(name: string): Promise<void> {
  const { openStore } = await import('#libs/plugin-store');
  const { records } = openStore(loadConfig());
  await records.change(name, (ledger) => {
    const record = ledger.records.get(name);
    if (record) return { record: { ...record, isEnabled: false } };
    const cause = ledger.damaged.has(name)
      ? 'has a damaged record, so it will not load'
      : 'is not an installed plugin';
    throw new Failure('refused', `${clip(name, 80)} ${cause}.`);
  });
}
