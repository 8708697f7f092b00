import { Option, SubCommand } from 'nest-commander';
import type { ChannelsDto } from '../../../server/src/notifications/notification-settings.dto.js';
import { askSecret, canAsk } from '../accounts/questions.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, table } from '../terminal/layout.js';
import { readStandardInput } from '../terminal/standard-input.js';

const WEBHOOK = '/api/notifications/webhook';

const COLUMNS: Columns<ChannelsDto['channels'][number]> = {
  channel: ({ kind }) => kind,
  state: ({ isOn }) => (isOn ? 'on' : 'off'),
  name: ({ label }) => label,
  where: ({ where }) => where,
};

abstract class ChannelCommand extends ApiCommand {
  protected show({ channels }: ChannelsDto): void {
    this.output.result(
      channels,
      table(channels, COLUMNS, 'No channel is set up, so messages stay in your inbox.'),
    );
  }
}

@SubCommand({ name: 'channels', description: 'List the ways to reach you that are set up' })
export class ListChannels extends ChannelCommand {
  async run(): Promise<void> {
    this.show(await this.api.get('/api/notifications/channels'));
  }
}

@SubCommand({ name: 'switch', arguments: '<channel> <on|off>', description: 'Switch a channel on or off' })
export class SwitchChannel extends ChannelCommand {
  async run([kind, state]: [string, string]): Promise<void> {
    if (state !== 'on' && state !== 'off') this.command.error('say on or off');
    this.show(await this.api.patch(route`/api/notifications/channels/${kind}`, { isOn: state === 'on' }));
  }
}

interface WebhookOptions {
  format?: string;
  token?: boolean;
  remove?: boolean;
}

/** No argument takes the token: `ps` and the shell's history would show it. */
@SubCommand({
  name: 'webhook',
  arguments: '[url]',
  description: 'Send messages to an ntfy topic, or any address',
})
export class SetWebhook extends ChannelCommand {
  async run([url]: string[], { format, token, remove = false }: WebhookOptions): Promise<void> {
    if (remove === (url !== undefined)) this.command.error('give either an address or --remove');
    if (remove) {
      await this.api.delete(WEBHOOK);
      return this.show(await this.api.get('/api/notifications/channels'));
    }
    this.show(await this.api.put(WEBHOOK, { url, format, token: token ? await readToken() : undefined }));
    this.output.note('Try it with: steward notifications test webhook');
  }

  @Option({ flags: '--format <format>', description: 'ntfy (the default) or json' })
  format(format: string): string {
    return format;
  }

  @Option({ flags: '--token', description: 'Read a bearer token from a prompt or standard input' })
  token(): boolean {
    return true;
  }

  @Option({ flags: '--remove', description: 'Forget the webhook' })
  remove(): boolean {
    return true;
  }
}

function readToken(): Promise<string> {
  return canAsk() ? askSecret('Token') : readStandardInput();
}
