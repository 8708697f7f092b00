import { Injectable } from '@nestjs/common';
import { Logger, messageOf, toJson } from '#libs/kernel';
import { descriptorSchema, EDITION, Sandbox, unrecordedIn } from '#libs/plugin-runtime';
import { PluginFolders, type PluginRecord, PluginRecords } from '#libs/plugin-store';
import { completed } from './completed.js';
import { describeFiles } from './describe-files.js';

/** Reads from a plugin's approved files what an earlier Steward did not record. `Serving` then follows the record. */
@Injectable()
export class Redescriber {
  /** The ids of records that are not tried again until the next start. */
  private readonly failed = new Set<string>();

  constructor(
    private readonly records: PluginRecords,
    private readonly folders: PluginFolders,
    private readonly sandbox: Sandbox,
    private readonly logger: Logger,
  ) {}

  async catchUp(): Promise<void> {
    // The boot has reported a damaged file.
    const ledger = await this.records.read().catch(() => undefined);
    for (const [name, record] of ledger?.records ?? []) {
      if (!record.isEnabled || this.failed.has(record.id)) continue;
      await this.complete(name, record).catch((error: unknown) => {
        this.failed.add(record.id);
        this.logger.warn("A plugin's record could not be brought up to date", {
          plugin: name,
          problem: messageOf(error),
        });
      });
    }
  }

  private async complete(name: string, record: PluginRecord): Promise<void> {
    // Asked first, since parsing checks every page, and this runs at each sweep.
    if (Object(record.descriptor).edition === EDITION) return;
    const { data: stored } = descriptorSchema.safeParse(record.descriptor);
    if (!stored || unrecordedIn(stored).length === 0) return;
    const folder = this.folders.pathOf(name, record.id);
    const fresh = await describeFiles(
      this.sandbox,
      folder,
      { facts: record.package, faults: [] },
      record.isTrusted,
    );
    const descriptor = toJson(descriptorSchema.parse(completed(stored, fresh)));
    await this.folders.exclusively(name, () =>
      this.records.change(name, ({ records }) => {
        const latest = records.get(name);
        return latest?.id === record.id ? { record: { ...latest, descriptor } } : {};
      }),
    );
  }
}
