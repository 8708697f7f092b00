import type { Config } from '#libs/kernel';
import { ProposedAgents } from '#libs/platform';
import { builtInPlugins, refuseReserved, Sandbox } from '#libs/plugin-runtime';
import { openStore, type Source } from '#libs/plugin-store';
import { cardOf, type InstallCard } from './card.js';
import { differencesOf } from './differences.js';
import { importStage } from './first-import.js';
import { withNameChecked } from './rules.js';
import { type Summary, summaryOf } from './summary.js';

export interface Description {
  name: string;
  version: string;
  /** The stage is gone, and without a server nothing can be said of where a requirement stands. */
  card: Omit<InstallCard, 'id' | 'expiresAt' | 'review' | 'requirements'>;
  requires: Record<string, string>;
  optional: Record<string, string>;
  summary: Summary;
  differences: string[];
}

/** Stages a package, reads its manifest and deletes the stage. It needs no server, and records nothing. */
export async function describePackage(
  config: Config,
  source: Source,
  isTrusted: boolean,
): Promise<Description> {
  const { stages, records } = openStore(config);
  const sandbox = new Sandbox(config);
  const builtIn = (await builtInPlugins()).map((plugin) => plugin.descriptor);
  const stage = withNameChecked(await stages.create(source), (claim) => refuseReserved(claim, builtIn));
  try {
    const descriptor = await importStage(sandbox, stage, stages.packageFolder(stage.id), isTrusted);
    refuseReserved(descriptor, builtIn);

    const { name, version, requires, optional } = descriptor;
    const ledger = await records.read();
    const level = await sandbox.isolationFor(stage.facts.format, isTrusted);
    const obstacle = descriptor.hookSet && (await sandbox.whyNoHooks(isTrusted));
    const proposals = await new ProposedAgents(config).driftOf(descriptor);
    const whole = cardOf(stage, { ledger, level, obstacle, requirements: [], review: null });
    const { id: _id, expiresAt: _expiresAt, review: _review, requirements: _requirements, ...card } = whole;
    return {
      name,
      version,
      card: { ...card, name },
      requires,
      optional,
      summary: summaryOf(descriptor, level, proposals),
      differences: differencesOf(stage, descriptor, ledger),
    };
  } finally {
    await stages.delete(stage.id);
  }
}
