import { Command, Option, SubCommand } from 'nest-commander';
import type { NotificationDto } from '../../../server/src/notifications/notifications.dto.js';
import type { AcceptedDto } from '../../../server/src/conversations/conversations.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { table } from '../terminal/layout.js';
import { ListChannels, SetWebhook, SwitchChannel } from './channel.commands.js';
import { NOTIFICATION_COLUMNS, notificationView } from './notification.view.js';
import { ResendNotification, SendTest, ShowRecap } from './sending.commands.js';
import { NotificationSettings } from './settings.command.js';

@SubCommand({ name: 'list', description: 'List the notifications, the newest first' })
class ListNotifications extends PagedCommand {
  async run(_args: string[], { view }: { view?: string }): Promise<void> {
    const messages = await this.newest<NotificationDto>('/api/notifications', { view });
    this.output.result(messages, table(messages, NOTIFICATION_COLUMNS, 'There are no notifications.'));
  }

  @Option({ flags: '--view <view>', description: 'all, unread or needs-you' })
  view(view: string): string {
    return view;
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Show a notification, and what became of it' })
class ShowNotification extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const message = await this.api.get<NotificationDto>(route`/api/notifications/${id}`);
    this.output.result(message, notificationView(message));
  }
}

@SubCommand({ name: 'read', arguments: '[id]', description: 'Mark one as read, or all of them' })
class MarkRead extends ApiCommand {
  async run([id]: string[]): Promise<void> {
    await this.api.post(id === undefined ? '/api/notifications/read' : route`/api/notifications/${id}/read`);
    this.output.result(await this.api.get('/api/notifications/counts'), 'Marked as read.');
  }
}

@SubCommand({ name: 'done', arguments: '[id]', description: 'Say that it no longer needs you' })
class MarkDone extends ApiCommand {
  async run([id]: string[], { all = false }: { all?: boolean }): Promise<void> {
    if (all === (id !== undefined)) this.command.error('give either an id or --all');
    if (id !== undefined) {
      return this.output.result(await this.api.post(route`/api/notifications/${id}/done`), 'Done.');
    }
    await this.api.post('/api/notifications/done');
    this.output.result(await this.api.get('/api/notifications/counts'), 'Done.');
  }

  @Option({ flags: '--all', description: 'All of them, but for approvals and those still on their way' })
  all(): boolean {
    return true;
  }
}

@SubCommand({ name: 'take', arguments: '<id> <number>', description: "Take up one of a report's offers" })
class TakeOffer extends ApiCommand {
  async run([id, number]: [string, string]): Promise<void> {
    if (!/^[1-9]$/.test(number)) this.command.error("give the offer's number, such as 1");
    const index = String(Number(number) - 1);
    const accepted = await this.api.post<AcceptedDto>(route`/api/notifications/${id}/offers/${index}`);
    this.output.result(accepted, `Started. Follow it with: steward runs show ${accepted.runId}`);
  }
}

@Command({
  name: 'notifications',
  description: 'Your inbox, and how and when Steward reaches you',
  subCommands: [
    ListNotifications,
    ShowNotification,
    MarkRead,
    MarkDone,
    TakeOffer,
    ResendNotification,
    ShowRecap,
    NotificationSettings,
    ListChannels,
    SwitchChannel,
    SetWebhook,
    SendTest,
  ],
})
export class NotificationsCommand extends CommandGroup {}
