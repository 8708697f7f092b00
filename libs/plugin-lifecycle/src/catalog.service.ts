import { Injectable } from '@nestjs/common';
import { clip, Refusal } from '#libs/kernel';
import { ProposedAgents } from '#libs/platform';
import { LivePlugins, type PluginStatus, type Requirement } from '#libs/plugin-host';
import { descriptorSchema, type PluginDescriptor, Sandbox } from '#libs/plugin-runtime';
import type { PluginAuthor } from '#libs/plugin-sdk';
import { describeSource, PluginRecords, type Stage, Stages } from '#libs/plugin-store';
import { routeToPage } from '#libs/screens';
import { cardOf, type InstallCard } from './card.js';
import { type Area, areasOf, type Confinement, confinementOf, type Summary, summaryOf } from './summary.js';

export interface PluginRow extends Omit<PluginStatus, 'descriptor' | 'hosts'> {
  /** What the owner has to do before it is of any use. */
  setupNote: string | null;
  /** The page on which to do it. */
  setupRoute: string | null;
  requirements: Requirement[];
}

export interface PluginDetail extends PluginRow {
  author: PluginAuthor | null;
  confinement: Confinement;
  areas: Area[];
  summary: Summary;
  /** Null for a plugin that ships with Steward. */
  provenance: {
    packageName: string;
    source: string;
    publisher: string | null;
    integrity: string | null;
    treeHash: string;
    approvedAt: Date;
  } | null;
}

/** What the owner reads about plugins, installed or waiting. */
@Injectable()
export class Catalog {
  constructor(
    private readonly live: LivePlugins,
    private readonly records: PluginRecords,
    private readonly stages: Stages,
    private readonly sandbox: Sandbox,
    private readonly proposed: ProposedAgents,
  ) {}

  list(): Promise<PluginRow[]> {
    return Promise.all(this.live.list().map((status) => this.rowOf(status)));
  }

  async detail(name: string): Promise<PluginDetail> {
    const status = this.live.list().find((plugin) => plugin.name === name);
    if (!status) throw new Refusal('not-found', `There is no plugin ${clip(name, 80)}.`);
    const { descriptor, isolation } = status;
    const record = isolation === 'built-in' ? undefined : (await this.records.read()).records.get(name);
    const hosts = status.hosts.map(({ host, why, runtime }) => ({
      host,
      why: runtime ? `Declared while it ran: ${why}` : why,
    }));
    const summary = await this.summaryOf(descriptor, isolation);
    if (record && record.package.version !== record.version) {
      summary.notes.push(
        `Its package.json says ${record.package.version} and its manifest ${record.version}. An update must be newer in both.`,
      );
    }
    return {
      ...(await this.rowOf(status)),
      author: descriptor.author ?? record?.package.author ?? null,
      confinement: confinementOf(isolation),
      areas: areasOf(descriptor, descriptor.toolset !== null && isolation !== 'trusted'),
      summary: { ...summary, hosts },
      provenance: record
        ? {
            ...record.provenance,
            packageName: record.package.packageName,
            source: describeSource(record.provenance.source),
            approvedAt: new Date(record.provenance.approvedAt),
          }
        : null,
    };
  }

  /** Refuses when plugins.json cannot be read, also with nothing waiting, since nothing can be installed then. */
  async waiting(): Promise<InstallCard[]> {
    await this.records.read();
    return Promise.all((await this.stages.list()).map((stage) => this.cardOf(stage)));
  }

  async cardOf(stage: Stage): Promise<InstallCard> {
    const { review } = stage;
    return cardOf(stage, {
      ledger: await this.records.read(),
      level: await this.sandbox.isolationFor(false),
      requirements: await this.live.requirementsOf(stage.facts),
      review: review && {
        differences: review.differences,
        isTrusted: review.isTrusted,
        summary: await this.summaryOf(
          descriptorSchema.parse(review.descriptor),
          await this.sandbox.isolationFor(review.isTrusted),
        ),
      },
    });
  }

  private async summaryOf(descriptor: PluginDescriptor, level: PluginStatus['isolation']): Promise<Summary> {
    return summaryOf(descriptor, level, await this.proposed.driftOf(descriptor));
  }

  private async rowOf({ descriptor, hosts: _hosts, ...status }: PluginStatus): Promise<PluginRow> {
    const setup = await this.live.setupOf(status.name);
    return {
      ...status,
      setupNote: setup?.ready === false ? setup.note || 'It has not been set up.' : null,
      setupRoute: setup?.ready === false ? (routeToPage(descriptor, setup.page) ?? null) : null,
      requirements: await this.live.requirementsOf(descriptor),
    };
  }
}
