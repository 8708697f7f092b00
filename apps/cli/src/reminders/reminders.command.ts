import { InvalidArgumentError } from 'commander';
import { Command, Option, SubCommand } from 'nest-commander';
import type { ReminderDto } from '../../../server/src/reminders/reminders.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { type Columns, table } from '../terminal/layout.js';

const DELAY = /^\s*(\d{1,7}(?:\.\d+)?)\s*(m|min|h|d|w)\s*$/i;
const MINUTES_IN: Record<string, number> = { m: 1, min: 1, h: 60, d: 1_440, w: 10_080 };

const COLUMNS: Columns<ReminderDto> = {
  id: ({ id }) => id,
  due: ({ dueLocal }) => dueLocal,
  state: ({ state, delivery }) => (delivery ? `${state}, ${delivery}` : state),
  by: ({ agentId }) => agentId ?? 'you',
  text: ({ text }) => text,
};

@SubCommand({ name: 'list', description: 'List the pending reminders, the soonest first' })
class ListReminders extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.list<ReminderDto>('/api/reminders');
    this.output.result(items, table(items, COLUMNS, 'No reminder is pending.'));
  }
}

@SubCommand({ name: 'history', description: 'List the reminders that fired or were cancelled' })
class ReminderHistory extends PagedCommand {
  async run(): Promise<void> {
    const reminders = await this.newest<ReminderDto>('/api/reminders', { when: 'past' });
    this.output.result(reminders, table(reminders, COLUMNS, 'None has fired yet.'));
  }
}

@SubCommand({ name: 'add', arguments: '<text>', description: 'Set a reminder' })
class AddReminder extends ApiCommand {
  async run([text]: [string], { at, in: inMinutes }: { at?: string; in?: number }): Promise<void> {
    if ((at === undefined) === (inMinutes === undefined))
      this.command.error('give its time with either --at or --in');
    const reminder = await this.api.post<ReminderDto>('/api/reminders', { text, at, inMinutes });
    this.output.result(reminder, `Set for ${reminder.dueLocal}.`);
  }

  @Option({ flags: '--at <time>', description: 'On your clock, such as "2027-01-05 09:00"' })
  at(time: string): string {
    return time;
  }

  @Option({ flags: '--in <delay>', description: 'Such as 20m, 3h, 2d or 1w' })
  delay(text: string): number {
    const [, amount, unit = ''] = DELAY.exec(text) ?? [];
    const minutes = Number(amount) * (MINUTES_IN[unit.toLowerCase()] ?? 0);
    if (minutes > 0) return minutes;
    throw new InvalidArgumentError('It must be a delay such as 20m, 3h, 2d or 1w.');
  }
}

@SubCommand({ name: 'cancel', arguments: '<id>', description: 'Cancel a reminder' })
class CancelReminder extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    this.output.result(await this.api.post<ReminderDto>(route`/api/reminders/${id}/cancel`), 'Cancelled.');
  }
}

@Command({
  name: 'reminders',
  description: 'Messages to you at a set time',
  subCommands: [ListReminders, ReminderHistory, AddReminder, CancelReminder],
})
export class RemindersCommand extends CommandGroup {}
