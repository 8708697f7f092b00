import { basename } from 'node:path';
import semver from 'semver';
import { messageOf, Refusal } from '#libs/kernel';
import type { Claim, PluginDescriptor } from '#libs/plugin-runtime';
import { pluginAuthorMismatch, pluginUsesMismatch } from '#libs/plugin-sdk';
import { type Ledger, type PluginRecord, type Source, type Stage, STAGING } from '#libs/plugin-store';

/** The card was drawn from package.json, so a manifest that asks for something else was never approved. */
export function refuseMismatch({ facts, updates }: Stage, manifest: PluginDescriptor): void {
  const { name } = manifest;
  const expected = facts.pluginName ?? updates ?? name;
  const mismatch = [
    name !== expected && `The manifest calls the plugin ${name}, but it was approved as ${expected}.`,
    name === STAGING && `A plugin cannot be called ${STAGING}.`,
    pluginUsesMismatch(name, manifest.uses, facts.uses),
    rangesMismatch(name, 'requires', manifest.requires, facts.requires),
    rangesMismatch(name, 'optional', manifest.optional, facts.optional),
    pluginAuthorMismatch(name, manifest.author ?? undefined, facts.author ?? undefined),
  ].find(Boolean);
  if (mismatch) throw new Refusal('invalid', mismatch);
}

/** The name that a stage will be installed under, where that can be told before its first import. */
export function expectedName({ facts, updates }: Stage, { records }: Ledger): string | null {
  const samePackage = [...records].find(([, record]) => record.package.packageName === facts.packageName);
  return facts.pluginName ?? updates ?? samePackage?.[0] ?? null;
}

/** A layout or hook plugin's name is known before its import, so one that is taken is listed with its other faults. */
export function withNameChecked(stage: Stage, refuseTaken: (claim: Claim) => void): Stage {
  const { format, pluginName: name } = stage.facts;
  if (format === 'manifest' || name === null) return stage;
  try {
    refuseTaken({ name, schema: null });
    return stage;
  } catch (error) {
    const where =
      format === 'hooks'
        ? { file: stage.facts.entry, fix: 'Give it another name.' }
        : { file: './', fix: 'Rename its folder, or set "steward": { "name": "…" } in package.json.' };
    return { ...stage, faults: [{ ...where, problem: messageOf(error) }, ...stage.faults] };
  }
}

/** Whether the staged package may take the place of what is installed as `name`. */
export function refuseReplacement(stage: Stage, name: string, { records, damaged }: Ledger): void {
  refuseDamaged(name, damaged);
  if (stage.updates !== null && stage.updates !== name) {
    throw new Refusal(
      'conflict',
      `This package is now the plugin ${name}, so it cannot update ${stage.updates}.`,
    );
  }
  const installed = records.get(name);
  if (!installed) return;
  const holder = installed.package.packageName;
  // The owner who names a folder on their own disk means that build, whatever its package is called.
  if (holder !== stage.facts.packageName && stage.source.kind !== 'directory') {
    throw new Refusal(
      'conflict',
      `The name ${name} belongs to the installed package ${holder}, and this is ${stage.facts.packageName}. Uninstall ${name} first.`,
    );
  }
  const mayRepeat = stage.source.kind === 'directory' || isRepair(stage, installed);
  refuseOlder(name, installed.package.version, stage.facts.version, mayRepeat);
}

/** From its installed folder, an agent's code would pass for the owner's own, and could be trusted. */
export function refuseAgentsFolder(source: Source, { records }: Ledger): void {
  if (source.kind !== 'directory') return;
  const [name, record] = [...records].find(([, { id }]) => id === basename(source.path)) ?? [];
  if (record?.provenance.source.kind !== 'proposal') return;
  throw new Refusal(
    'conflict',
    `That folder holds ${name}, which an agent wrote, so it stays in the sandbox. Ask the agent to propose a new version.`,
  );
}

export function refuseDamaged(name: string, damaged: Ledger['damaged']): void {
  if (!damaged.has(name)) return;
  throw new Refusal(
    'conflict',
    `The record of ${name} is damaged. Repair plugins.json, or uninstall ${name}.`,
  );
}

/** Migrations only run forward, so a version that is not known to be newer is refused. */
export function refuseOlder(name: string, installed: string, offered: string, mayRepeat: boolean): void {
  if (installed === offered && mayRepeat) return;
  if (!semver.valid(installed) || !semver.valid(offered)) {
    throw new Refusal(
      'conflict',
      `${name} ${installed} is installed, and ${offered} cannot be compared with it. Use versions such as 1.2.0.`,
    );
  }
  if (semver.gt(offered, installed)) return;
  throw new Refusal('conflict', `${name} ${installed} is installed, and ${offered} is not newer.`);
}

/** A schema stays with one name, through updates and after an uninstall, until it is purged. */
export function refuseSchemaChange({ name, schema }: PluginDescriptor, { data }: Ledger): void {
  const purge = (owner: string): string =>
    `steward plugins uninstall ${owner} --yes --purge --confirm ${owner}`;
  const held = data.get(name)?.schema;
  if (held && held !== schema) {
    throw new Refusal(
      'conflict',
      `The data of ${name} is in the schema ${held}, and this version names ${schema ?? 'none'}. Keep the schema, or destroy the data first with: ${purge(name)}`,
    );
  }
  const [rival] =
    [...data].find(([other, owner]) => other !== name && schema && owner.schema === schema) ?? [];
  if (rival) {
    throw new Refusal(
      'conflict',
      `The schema ${schema} holds the data of ${rival}. To destroy that: ${purge(rival)}`,
    );
  }
}

/** The very same archive again, which restores changed files or changes the trust. */
function isRepair({ integrity, updates }: Stage, { provenance }: PluginRecord): boolean {
  return updates === null && integrity === provenance.integrity;
}

function rangesMismatch(
  name: string,
  field: string,
  inManifest: Record<string, string>,
  inPackage: Record<string, string>,
): string | undefined {
  const [manifest, json] = [inManifest, inPackage].map((ranges) =>
    Object.entries(ranges)
      .map(([plugin, range]) => `${plugin} ${range}`)
      .toSorted()
      .join(', '),
  );
  if (manifest === json) return undefined;
  return `Under ${field}, the manifest of ${name} has [${manifest}], but its package.json has [${json}]. The two must match.`;
}
