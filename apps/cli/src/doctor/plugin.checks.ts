import { type Config, messageOf } from '#libs/kernel';
import type { PluginRecord } from '#libs/plugin-store';
import { type Check, failedWith, passed, warned } from '#libs/kernel';

const GET_BUBBLEWRAP =
  'On Linux, install the bubblewrap package (apt install bubblewrap), allow user namespaces, and start Steward again.';

/** What can be told of the installed plugins from the home alone, whether they load or not. */
export async function checkInstalledPlugins(config: Config): Promise<Check[]> {
  const { openStore } = await import('#libs/plugin-store');
  const { records, folders } = openStore(config);
  try {
    const ledger = await records.read();
    const checks = [await checkIsolation(config, ledger.records.size > 0)];
    for (const [name, record] of ledger.records) {
      checks.push(await checkFiles(name, record, folders.pathOf(name, record.id)));
    }
    for (const [name, cause] of ledger.damaged) {
      const fix = `Repair ${records.path}, or run: steward plugins uninstall ${name}`;
      checks.push(warned(`record of ${name}`, `It is damaged (${cause}).`, fix));
    }
    const uninstalled = [...ledger.data.keys()].filter(
      (name) => !ledger.records.has(name) && !ledger.damaged.has(name),
    );
    return [...checks, ...uninstalled.map(noteKeptData)];
  } catch (error) {
    return [failedWith('plugin records', error)];
  }
}

function noteKeptData(name: string): Check {
  return passed(
    `data of ${name}`,
    `It is kept, without the plugin. To see it, run: steward plugins uninstall ${name}`,
  );
}

async function checkIsolation(config: Config, hasPlugins: boolean): Promise<Check> {
  const { Sandbox } = await import('#libs/plugin-runtime');
  const problem = await new Sandbox(config).whyNoBubblewrap();
  if (!problem)
    return passed('isolation', 'Installed plugins are sandboxed by bubblewrap, unless you trust them.');
  const mood = hasPlugins ? 'are' : 'would be';
  const detail = `Installed plugins ${mood} only restricted, by Node's permission model: ${problem}`;
  return warned('isolation', detail, GET_BUBBLEWRAP);
}

async function checkFiles(name: string, { provenance }: PluginRecord, folder: string): Promise<Check> {
  const { describeSource, hashTree } = await import('#libs/plugin-store');
  const title = `files of ${name}`;
  const fix = `Install it again from the ${describeSource(provenance.source)}, or run: steward plugins disable ${name}`;
  try {
    if ((await hashTree(folder)) === provenance.treeHash)
      return passed(title, 'They are as you approved them.');
    return warned(title, `They have changed since you approved them, in ${folder}.`, fix);
  } catch (error) {
    return warned(title, `They cannot be read: ${messageOf(error)}.`, fix);
  }
}
