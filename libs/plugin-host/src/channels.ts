import { z } from 'zod';
import type { Channel, DeliveryOutcome, OutgoingMessage } from '#libs/notifications';
import type { ChannelDescriptor } from '#libs/plugin-guest';
import type { ChannelMessage } from '#libs/plugin-sdk';
import { callHook } from './contributions.js';
import type { HostedPlugin } from './hosted-plugin.js';

const description = z.object({ label: z.string().min(1), where: z.string().nullish() }).nullish();
const receipt = z.object({ refused: z.string() }).or(z.object({ id: z.string().or(z.number()) }));

export function channelsOf(plugin: HostedPlugin): Channel[] {
  return plugin.additions.channels.map(({ kind, can }) => ({
    kind,
    plugin: plugin.descriptor.name,
    async describe() {
      const said = description.safeParse(
        await callHook(plugin, 'channel.describe', [kind], { isReadOnly: true }),
      );
      if (!said.success) throw new Error('Its describe must answer { label } or null.');
      return said.data ? { label: said.data.label, where: said.data.where ?? undefined } : null;
    },
    async deliver(message, { signal }) {
      return outcomeOf(await plugin.invoke('channel.deliver', [kind, messageFor(message, can)], { signal }));
    },
  }));
}

/** Field by field, so that nothing which could answer an approval reaches a plugin. */
function messageFor(message: OutgoingMessage, can: ChannelDescriptor['can']): ChannelMessage {
  const { id, kind, urgency, title, ask, link, offers, actionId } = message;
  const text = [message.text, ask].filter(Boolean).join('\n\n') || undefined;
  const withoutId = (words: string): string => (actionId ? words.replaceAll(actionId, '') : words);
  return {
    id,
    kind,
    urgency,
    title: withoutId(title),
    text: text && withoutId(text),
    link: link && { route: withoutId(link.route), url: link.url && withoutId(link.url) },
    offers: can.offers && offers?.length ? offers.map(({ label }) => ({ label })) : undefined,
  };
}

function outcomeOf(answer: unknown): DeliveryOutcome {
  const { data } = receipt.safeParse(answer);
  if (!data) return { kind: 'unknown', why: 'The plugin did not say whether it was sent.' };
  return 'refused' in data ? { kind: 'refused', why: data.refused } : { kind: 'sent' };
}
