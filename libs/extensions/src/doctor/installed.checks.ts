import { type Check, type Config, failedWith, messageOf, passed, warned } from '#libs/kernel';
import type { Sandbox } from '#libs/plugin-runtime';
import { describeSource, hashTree, openStore, type PluginRecord } from '#libs/plugin-store';
import { type Diagnosis, needsRepair } from './diagnosis.js';

const ROUTE = '/settings/plugins';
const GET_BUBBLEWRAP =
  'On Linux, install the bubblewrap package (apt install bubblewrap), allow user namespaces, and start Steward again.';

/** What can be told of the installed plugins from the home alone, whether they load or not. It needs no server. */
export async function checkInstalledPlugins(config: Config, sandbox: Sandbox): Promise<Diagnosis[]> {
  const { records, folders } = openStore(config);
  try {
    const ledger = await records.read();
    const checks: Diagnosis[] = [await checkIsolation(sandbox, ledger.records.size > 0)];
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
    return [
      needsRepair(failedWith('plugin records', error), {
        title: 'plugins.json cannot be read',
        route: ROUTE,
      }),
    ];
  }
}

/** A hook plugin that it holds back has a repair of its own. */
export async function checkPython(sandbox: Sandbox): Promise<Check> {
  const problem = await sandbox.whyNoHooks(false);
  if (!problem) return passed('python', 'Hook plugins can run, in the sandbox.');
  return { ...failedWith('python', problem), status: 'warn' };
}

function noteKeptData(name: string): Check {
  return passed(
    `data of ${name}`,
    `It is kept, without the plugin. To see it, run: steward plugins uninstall ${name}`,
  );
}

async function checkIsolation(sandbox: Sandbox, hasPlugins: boolean): Promise<Check> {
  const problem = await sandbox.whyNoBubblewrap();
  if (!problem)
    return passed('isolation', 'Installed plugins are sandboxed by bubblewrap, unless you trust them.');
  const mood = hasPlugins ? 'are' : 'would be';
  const detail = `Installed plugins ${mood} only restricted, by Node's permission model: ${problem}`;
  return warned('isolation', detail, GET_BUBBLEWRAP);
}

async function checkFiles(
  name: string,
  { provenance, isEnabled }: PluginRecord,
  folder: string,
): Promise<Diagnosis> {
  const title = `files of ${name}`;
  const problem = await hashTree(folder).then(
    (hash) => hash !== provenance.treeHash && `They have changed since you approved them, in ${folder}.`,
    (error: unknown) => `They cannot be read: ${messageOf(error)}.`,
  );
  if (!problem) return passed(title, 'They are as you approved them.');
  const { source } = provenance;
  const restore =
    source.kind === 'proposal'
      ? `Ask ${source.agentId} to propose it again with a higher version`
      : `Install it again from the ${describeSource(source)}`;
  const check = warned(title, problem, `${restore}, or run: steward plugins disable ${name}`);
  const repair = { title: `The files of ${name} are not those that you approved`, route: `${ROUTE}/${name}` };
  return isEnabled ? needsRepair(check, repair) : check;
}
