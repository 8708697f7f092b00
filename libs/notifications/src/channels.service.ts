import { Injectable } from '@nestjs/common';
import { clean, clip, LiveEvents, messageOf, Refusal, settlesWithin, withDeadline } from '#libs/kernel';
import type { Channel } from './channel.js';
import { NotificationSettingsService } from './settings/settings.service.js';

const DESCRIBE_MS = 10_000;
const ARRIVAL_MS = 15_000;
const LABEL_LENGTH = 200;

export interface ChannelStatus {
  kind: string;
  plugin: string | null;
  label: string;
  where: string | null;
  /** Whether it carries the messages that name no channel. */
  isOn: boolean;
}

@Injectable()
export class Channels {
  private readonly channels = new Map<string, Channel>();
  private arrivals: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly settings: NotificationSettingsService,
    private readonly events: LiveEvents,
  ) {}

  /** Replaces a channel of the same kind. Returns the undo. */
  register(channel: Channel): () => void {
    this.channels.set(channel.kind, channel);
    this.events.publish({ type: 'notifications.changed' });
    return () => {
      if (this.channels.get(channel.kind) !== channel) return;
      this.channels.delete(channel.kind);
      this.events.publish({ type: 'notifications.changed' });
    };
  }

  /** A plugin registers its channel as it starts. A message that left before then would miss it. */
  expectFrom(start: Promise<void>): void {
    const arrival = settlesWithin(ARRIVAL_MS, start);
    this.arrivals = this.arrivals.then(() => arrival);
  }

  async untilExpectedArrive(): Promise<void> {
    await this.arrivals;
  }

  find(kind: string): Channel | undefined {
    return this.channels.get(kind);
  }

  get(kind: string): Channel {
    const channel = this.find(kind);
    if (!channel) throw new Refusal('not-found', `There is no channel ${clip(kind, 80)}.`);
    return channel;
  }

  /** Those that are set up. */
  async list(): Promise<ChannelStatus[]> {
    const carriers = await this.carriers();
    const described = await describeAll([...this.channels.values()]);
    return described.map((status) => ({ ...status, isOn: carriers.includes(status.kind) }));
  }

  /**
   * The kinds that carry a message. A plugin's is on by default only while none of the host's is set up, and
   * is not asked anything here, so that a slow plugin holds up no other channel.
   */
  async carriers(): Promise<string[]> {
    const switches = await this.settings.switches();
    const all = [...this.channels.values()];
    const own = await describeAll(all.filter(({ plugin }) => plugin === undefined));
    const plugins = all.filter(({ plugin }) => plugin !== undefined);
    return [
      ...own.filter(({ kind }) => switches.get(kind) ?? true),
      ...plugins.filter(({ kind }) => switches.get(kind) ?? own.length === 0),
    ].map(({ kind }) => kind);
  }

  async switch(kind: string, isOn: boolean): Promise<void> {
    await this.settings.switchChannel(this.get(kind).kind, isOn);
  }
}

export function describeInTime(channel: Channel): ReturnType<Channel['describe']> {
  return withDeadline(DESCRIBE_MS, () => channel.describe());
}

/** One that cannot say is kept, so that its trouble shows and its messages are tried again. */
async function describeAll(channels: Channel[]): Promise<Omit<ChannelStatus, 'isOn'>[]> {
  const described = await Promise.all(
    channels.map(async (channel) => {
      const { kind, plugin = null } = channel;
      const words = await describeInTime(channel).catch((error: unknown) => ({
        label: kind,
        where: `It does not answer: ${messageOf(error)}`,
      }));
      if (!words) return [];
      return { kind, plugin, label: short(words.label), where: words.where ? short(words.where) : null };
    }),
  );
  return described.flat();
}

function short(text: string): string {
  return clip(clean(text), LABEL_LENGTH);
}
