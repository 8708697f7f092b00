import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { ActionsService } from '#libs/approvals';
import { HEARTBEAT_MS, Workers } from '#libs/jobs';
import { Logger, messageOf } from '#libs/kernel';
import { AccountsService } from '#libs/models';
import { FirstAgent } from '#libs/platform';
import { LivePlugins } from '#libs/plugin-host';
import { Serving } from '#libs/plugin-lifecycle';
import { RunStopper } from '#libs/runs';
import { OwnerSecrets } from '#libs/secrets';

const EXPIRY_CHECK_MS = 60_000;
const REQUIREMENTS_CHECK_MS = 60_000;
const ACCOUNTS_RELOAD_MS = 60_000;
const PLUGIN_RECORDS_MS = 1_000;
const PLUGIN_SWEEP_MS = 30_000;
const PRUNE_MS = 600_000;

/** Starts the workers and the ticks, once every plugin has registered its tools. */
@Injectable()
export class Background implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly ticking = new Map<string, Promise<void>>();

  constructor(
    private readonly plugins: LivePlugins,
    private readonly serving: Serving,
    private readonly firstAgent: FirstAgent,
    private readonly workers: Workers,
    private readonly actions: ActionsService,
    private readonly stopper: RunStopper,
    private readonly secrets: OwnerSecrets,
    private readonly accounts: AccountsService,
    private readonly logger: Logger,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.plugins.start();
    this.sweepPlugins();
    await this.firstAgent.createOnce();
    await this.actions.expireDue();
    await this.workers.beat();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.ticking.values());
    await this.workers.stop();
  }

  @Interval(HEARTBEAT_MS)
  beat(): void {
    this.tick('heartbeat', () => this.workers.beat());
    this.tick('stops elsewhere', () => this.stopper.heedOtherServers());
  }

  @Interval(EXPIRY_CHECK_MS)
  expireApprovals(): void {
    this.tick('approval expiry', () => this.actions.expireDue());
  }

  @Interval(ACCOUNTS_RELOAD_MS)
  reloadAccounts(): void {
    this.tick('accounts changed elsewhere', () => this.accounts.reload());
  }

  @Interval(PRUNE_MS)
  pruneSecretUses(): void {
    this.tick('secret use log', () => this.secrets.prune());
  }

  @Interval(REQUIREMENTS_CHECK_MS)
  recheckRequirements(): void {
    this.tick('plugin requirements', () => this.plugins.recheck());
  }

  @Interval(PLUGIN_RECORDS_MS)
  followPluginRecords(): void {
    this.tick('plugins changed elsewhere', () => this.serving.follow());
  }

  @Interval(PLUGIN_SWEEP_MS)
  sweepPlugins(): void {
    this.tick('plugin sweep', () => this.serving.sweep());
  }

  /** A tick never overlaps itself, and one that fails is made up for by the next. */
  private tick(name: string, work: () => Promise<void>): void {
    if (this.ticking.has(name)) return;
    const running = work()
      .catch((error: unknown) => this.logger.warn('A tick failed', { tick: name, reason: messageOf(error) }))
      .finally(() => this.ticking.delete(name));
    this.ticking.set(name, running);
  }
}
