import type { StewardHost } from './host.js';

/** Something to tell the owner. It carries the plugin's name, and the owner's settings pick the channel. */
export interface PluginOwnerMessage {
  /** At once, at the end of the owner's day, or in the weekly recap. */
  urgency: 'now' | 'today' | 'digest';
  /** One line, cut at 200 characters. */
  title: string;
  /** Plain text, up to 8,000 characters. */
  text?: string;
  /** A path of the dashboard, such as `/files`. */
  link?: { route: string };
  /** Names "this thing, again", among the plugin's own messages. */
  dedupeKey?: string;
  agentId?: string;
  /** What the owner is asked to do, in up to 80 characters. With it, the message waits in their inbox. */
  action?: string;
}

/** A message for a channel to carry. It never holds an approval's id. */
export interface ChannelMessage {
  id: string;
  kind: string;
  urgency: PluginOwnerMessage['urgency'];
  title: string;
  text?: string;
  /** `url` is there when Steward knows its public address. */
  link?: { route: string; url?: string };
  /** There when the channel can show them. */
  offers?: { label: string }[];
}

/** A way to reach the owner. */
export interface PluginChannel {
  /** `<plugin>.<what>`. */
  kind: string;
  can: { offers: boolean; attachments: boolean; markdown: boolean };
  /** Runs read-only. Null while it cannot carry a message, as when it is not set up. */
  describe(host: StewardHost): ChannelDescription | null | Promise<ChannelDescription | null>;
  /** A throw means that the message may or may not have arrived, so it is not sent again. */
  deliver(message: ChannelMessage, host: StewardHost): Promise<{ id: string } | { refused: string }>;
}

/** How a channel is listed for the owner. */
export interface ChannelDescription {
  label: string;
  /** Where its messages go. */
  where?: string;
}

/** The plugin's channels. Add them in the manifest's `register`, so that they are there after a restart. */
export interface ChannelsArea {
  /** Replaces one of the same kind. A plugin may have ten. Returns the function that removes it. */
  register(channel: PluginChannel): () => void;
}
