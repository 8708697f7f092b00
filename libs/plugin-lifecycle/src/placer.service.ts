import { Injectable } from '@nestjs/common';
import { PluginSchemas } from '#libs/database';
import { Clock, Logger, messageOf, Refusal } from '#libs/kernel';
import { type PluginDescriptor, watcherIdOf } from '#libs/plugin-runtime';
import {
  type DataOwner,
  type Ledger,
  PluginFolders,
  type PluginRecord,
  PluginRecords,
  type Stage,
  Stages,
} from '#libs/plugin-store';
import { WatcherBoard } from '#libs/scheduler';
import { isStrangerTo } from './differences.js';
import { Entitlements } from './entitlements.service.js';
import { isEnabledAfter, loweredAfter, uneditedOf } from './hooks/succession.js';
import { refuseSchemaChange } from './rules.js';
import { Serving } from './serving.service.js';

/**
 * Turns an approved stage into the installed version. The record is written last, so whatever fails or
 * crashes before then leaves the old version recorded, and at worst a folder for the sweep.
 */
@Injectable()
export class Placer {
  constructor(
    private readonly stages: Stages,
    private readonly records: PluginRecords,
    private readonly folders: PluginFolders,
    private readonly serving: Serving,
    private readonly schemas: PluginSchemas,
    private readonly entitlements: Entitlements,
    private readonly watchers: WatcherBoard,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  /** The caller holds the plugin's lock. Returns the migrations that were applied. */
  async place(
    stage: Stage,
    descriptor: PluginDescriptor,
    isTrusted: boolean,
    ledger: Ledger,
  ): Promise<string[]> {
    const { name, version, schema } = descriptor;
    const data = {
      packageName: stage.facts.packageName,
      isFromRegistry: stage.source.kind === 'registry',
      version,
      schema,
    };
    const [installed, owner] = [ledger.records.get(name), ledger.data.get(name)];
    const record = this.recordOf(stage, descriptor, isTrusted, installed);

    // A migration may leave tables behind even if the install goes no further.
    await this.records.change(name, (latest) => {
      refuseSchemaChange(descriptor, latest);
      return { data: { ...(owner ?? data), schema } };
    });
    const hadSchema = await this.schemas.isHeldBy(name);
    // Before any of its code can serve.
    const isAnothers = stage.source.kind === 'proposal' || (owner && isStrangerTo(owner, stage));
    if (isAnothers && !stage.isEdit) await this.entitlements.withdraw(name, 'disown');
    await this.folders.moveIn(this.stages.packageFolder(stage.id), name, record.id);
    const { migrations, retired } = await this.serving.put(name, record).catch(async (error: unknown) => {
      await this.folders.delete(name, record.id);
      if (!hadSchema) await this.releaseUnusedSchema(descriptor, owner);
      const standing = installed ? ` Version ${installed.version} stays in place.` : '';
      throw new Refusal('invalid', `${name} ${version} was not installed. ${messageOf(error)}${standing}`);
    });

    await this.records.change(name, () => ({ record, data }));
    if (installed) void this.serving.retire(name, installed.id, retired);
    const cronHooks = descriptor.hookSet?.hooks.filter(({ type }) => type === 'cron') ?? [];
    const kept = [...descriptor.sentinels, ...descriptor.sources, ...cronHooks].map(({ id }) =>
      watcherIdOf(name, id),
    );
    await this.watchers.retireAllBut(name, kept);
    this.logger.info('Installed a plugin', { plugin: name, version, isTrusted, treeHash: stage.treeHash });
    return migrations;
  }

  private recordOf(
    stage: Stage,
    descriptor: PluginDescriptor,
    isTrusted: boolean,
    installed: PluginRecord | undefined,
  ): PluginRecord {
    const { id, facts, source, integrity, publisher, treeHash, isEdit } = stage;
    const approvedAt = this.clock.now().toISOString();
    const unedited = isEdit && installed ? uneditedOf(installed) : undefined;
    return {
      id,
      version: descriptor.version,
      isEnabled: isEnabledAfter(stage, installed),
      isTrusted,
      lowered: loweredAfter(stage, isTrusted, installed),
      package: facts,
      provenance: { source, integrity, publisher, treeHash, approvedAt, unedited },
      descriptor,
    };
  }

  /** A failed first attempt at a schema should not bind the next, unless there are rows to lose. */
  private async releaseUnusedSchema(descriptor: PluginDescriptor, owner?: DataOwner): Promise<void> {
    if (owner?.schema) return;
    if ((await this.schemas.tables(descriptor)).some(({ rows }) => rows > 0)) return;
    if (descriptor.schema !== null) await this.schemas.drop(descriptor);
    await this.records.change(descriptor.name, () => ({ data: owner ?? null }));
  }
}
