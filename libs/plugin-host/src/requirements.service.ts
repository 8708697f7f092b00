import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { clip, LiveEvents, Logger, messageOf, Scrubber, settlesWithin } from '#libs/kernel';
import { Channels } from '#libs/notifications';
import type { PluginDescriptor } from '#libs/plugin-runtime';
import type { SetupAnswer } from '#libs/plugin-sdk';
import { Activator } from './activator.service.js';
import type { HostedPlugin } from './hosted-plugin.js';
import { Loader } from './loader.service.js';
import { PluginDirectory } from './plugin-directory.service.js';
import { type Requirement, standingOf } from './requirements.js';

const MAX_NOTE_LENGTH = 120;
const BOOT_PATIENCE_MS = 3_000;

/** Keeps each loaded plugin serving exactly while what it requires is. */
@Injectable()
export class Requirements {
  private readonly oneAtATime = pLimit(1);
  /** Few at once, so that a boot with many plugins does not start all their processes together. */
  private readonly greetings = pLimit(2);
  private readonly greeted = new Map<string, Promise<void>>();

  constructor(
    private readonly directory: PluginDirectory,
    private readonly activator: Activator,
    private readonly loader: Loader,
    private readonly channels: Channels,
    private readonly events: LiveEvents,
    private readonly scrubber: Scrubber,
    private readonly logger: Logger,
  ) {}

  /** Letting one plugin in can meet the needs of another, so it goes round until nothing changes. */
  settle(): Promise<void> {
    return this.oneAtATime(async () => {
      for (let round = 0; round <= this.directory.size; round++) {
        const changes = await Promise.all(this.directory.values().map((plugin) => this.place(plugin)));
        if (!changes.includes(true)) return;
        this.events.publish({ type: 'plugins.changed' });
      }
    });
  }

  serve(plugin: HostedPlugin): void {
    this.activator.serve(plugin);
    const { name, uses } = plugin.descriptor;
    const greeting = this.greetings(() => this.loader.greet(plugin));
    this.greeted.set(name, greeting);
    if (uses.includes('owner:channel')) this.channels.expectFrom(greeting);
  }

  /** Work that resumes after a restart may need a tool that a hook adds. But no plugin can hold the boot up for long. */
  async settleAtBoot(): Promise<void> {
    const greeted = this.settle().then(() => Promise.all(this.greeted.values()));
    await settlesWithin(BOOT_PATIENCE_MS, greeted);
  }

  close(): void {
    this.greetings.clearQueue();
  }

  async setupOf(name: string): Promise<SetupAnswer | null> {
    const plugin = this.directory.get(name);
    if (!plugin?.isServing || !plugin.descriptor.hooks.includes('setup')) return null;
    try {
      const answer = await plugin.setup.ask();
      return { ...answer, note: answer.note && clip(this.scrubber.text(answer.note), MAX_NOTE_LENGTH) };
    } catch (error) {
      this.logger.warn('A set-up check gave no answer', { plugin: name, problem: messageOf(error) });
      return null;
    }
  }

  of({ requires, optional }: Pick<PluginDescriptor, 'requires' | 'optional'>): Promise<Requirement[]> {
    const requirements = Object.entries({ ...requires, ...optional }).map(async ([name, range]) => {
      const isOptional = !Object.hasOwn(requires, name);
      const setup = isOptional ? null : await this.setupOf(name);
      const found = this.directory.get(name);
      const version = found?.descriptor.version ?? null;
      return { name, range, isOptional, version, ...standingOf(name, range, found, setup) };
    });
    return Promise.all(requirements);
  }

  /** True when it let the plugin in, or held it back. */
  private async place(plugin: HostedPlugin): Promise<boolean> {
    if (!plugin.connection) return false;
    const { name, requires } = plugin.descriptor;
    const unmet = (await this.of({ requires, optional: {} })).filter(({ state }) => state !== 'ready');
    if (this.directory.get(name) !== plugin) return false;

    plugin.problem = plugin.obstacle ?? (unmet.map(({ note }) => note).join(' ') || null);
    const shouldServe = unmet.length === 0 && !plugin.obstacle;
    if (shouldServe === plugin.isServing) return false;
    if (shouldServe) this.serve(plugin);
    else plugin.withdraw();
    return true;
  }
}
