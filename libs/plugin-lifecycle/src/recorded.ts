import { type Config, describeIssues, messageOf } from '#libs/kernel';
import {
  brokenPlugin,
  descriptorSchema,
  installedPlugin,
  type PluginPackage,
  type PluginSource,
} from '#libs/plugin-runtime';
import {
  type Ledger,
  openStore,
  type PackageFacts,
  type PluginFolders,
  rangeFaults,
} from '#libs/plugin-store';
import { withLowered } from './hooks/succession.js';

/** What plugins.json holds, as the runtime takes it. */
export interface Recorded {
  sources: PluginSource[];
  /** Null, with the problem, when the file cannot be read. */
  ledger: Ledger | null;
  problem: string | null;
}

/** Never rejects: neither a damaged record nor a damaged file may stop a boot. */
export async function readRecorded(config: Config): Promise<Recorded> {
  const { records, folders } = openStore(config);
  try {
    const ledger = await records.read();
    const names = [...ledger.records.keys(), ...ledger.damaged.keys()];
    return { sources: names.map((name) => sourceOf(name, ledger, folders)), ledger, problem: null };
  } catch (error) {
    return { sources: [], ledger: null, problem: messageOf(error) };
  }
}

export function sourceOf(
  name: string,
  { records, damaged }: Omit<Ledger, 'data'>,
  folders: PluginFolders,
): PluginSource {
  const record = records.get(name);
  const refused = (problem: string): PluginSource => ({
    ...brokenPlugin({ name, version: record?.version ?? '' }, problem),
    format: record?.package.format ?? 'manifest',
  });
  const broken = (cause?: string): PluginSource =>
    refused(
      `Its record in plugins.json is damaged (${cause}). Repair it, or uninstall the plugin and install it again.`,
    );
  if (!record) return broken(damaged.get(name));
  const parsed = descriptorSchema.safeParse(record.descriptor);
  if (!parsed.success) return broken(describeIssues(parsed.error));
  if (parsed.data.name !== name) return broken(`it describes ${parsed.data.name}`);
  const outgrown = record.isEnabled ? rangeFaults(record.package.provided) : [];
  if (outgrown.length > 0)
    return refused(`${outgrown.map(({ problem }) => problem).join(' ')} Update the plugin.`);
  const files = packageAt(folders.pathOf(name, record.id), record.package, record.isTrusted);
  return {
    ...installedPlugin(files, withLowered(parsed.data, record.lowered), { isEnabled: record.isEnabled }),
    isWrittenByAgent: record.provenance.source.kind === 'proposal',
  };
}

export function packageAt(
  root: string,
  { format, entry, exportName }: PackageFacts,
  isTrusted: boolean,
): PluginPackage {
  return { format, root, entry, exportName: exportName ?? undefined, isTrusted };
}
