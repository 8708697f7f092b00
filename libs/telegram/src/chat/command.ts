import type { Message } from '../updates/update.js';

export interface Command {
  name: string;
  argument: string;
}

export const MENU = [
  { command: 'new', description: 'Start a new conversation' },
  { command: 'stop', description: 'Stop the work under way' },
  { command: 'status', description: 'See who is listening, and what is under way' },
  { command: 'agents', description: 'Choose an agent to talk to' },
  { command: 'approve', description: 'Show the requests that wait for you' },
  { command: 'help', description: 'See what you can do here' },
];

export const HELP = [
  'Write, or send a photo, a file or a voice note, and your agent answers. Reply to a report to talk about it.',
  '',
  ...MENU.map(({ command, description }) => `/${command}: ${description}`),
].join('\n');

/** Telegram makes a command tappable only up to a space or a hyphen, so `/agent_a_b` means `/agent a-b`. */
const COMMAND = /^\/([a-z]+)(?:_(\w+))?(?:@\w+)?(?:\s+(.*))?$/is;

/** What someone else wrote is no command, though the owner forwards it. */
export function commandOf({
  text = '',
  forward_origin: origin,
  via_bot: otherBot,
}: Message): Command | undefined {
  const [, name, suffix, rest = ''] = COMMAND.exec(text.trim()) ?? [];
  if (!name || origin || otherBot) return undefined;
  return { name: name.toLowerCase(), argument: suffix?.replaceAll('_', '-') ?? rest };
}

export function switchCommandFor(agentId: string): string {
  return `/agent_${agentId.replaceAll('-', '_')}`;
}
