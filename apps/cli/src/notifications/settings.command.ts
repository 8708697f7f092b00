import { InvalidArgumentError } from 'commander';
import { Option, SubCommand } from 'nest-commander';
import type { NotificationSettingsDto } from '../../../server/src/notifications/notification-settings.dto.js';
import { ApiCommand } from '../commands/base.js';
import { wholeNumber } from '../commands/parsers.js';
import { fields } from '../terminal/layout.js';

const PATH = '/api/notifications/settings';

type QuietHours = NotificationSettingsDto['quietHours'];

interface Options {
  /** Wrapped, since commander takes a parser's null for no value. */
  quiet?: { quietHours: QuietHours };
  cooldown?: number;
}

@SubCommand({
  name: 'settings',
  description: 'Show or change quiet hours, the recap, the cooldown and the cap',
})
export class NotificationSettings extends ApiCommand {
  async run(_args: string[], options: Options): Promise<void> {
    const { quiet, cooldown, ...others } = options;
    const settings = await (Object.keys(options).length === 0
      ? this.api.get<NotificationSettingsDto>(PATH)
      : this.api.patch<NotificationSettingsDto>(PATH, { ...others, ...quiet, cooldownMinutes: cooldown }));
    const { quietHours, dayEnd, recapDay, recapTime, cooldownMinutes, pluginCap, timezone } = settings;
    const text = fields({
      'Quiet hours': quietHours ? `${quietHours.from} to ${quietHours.until}` : 'off',
      'Day ends': dayEnd,
      Recap: `${recapDay} at ${recapTime}`,
      Zone: timezone,
      Cooldown: `${cooldownMinutes} minutes`,
      "Plugins' cap": pluginCap,
    });
    this.output.result(settings, text);
  }

  @Option({ flags: '--quiet <hours>', description: 'Such as 22:00-07:00, or off' })
  quiet(text: string): Options['quiet'] {
    if (text === 'off') return { quietHours: null };
    const [, from, until] = /^(\d\d?:\d\d)-(\d\d?:\d\d)$/.exec(text) ?? [];
    if (from && until) return { quietHours: { from: padded(from), until: padded(until) } };
    throw new InvalidArgumentError('It must be a span such as 22:00-07:00, or off.');
  }

  @Option({ flags: '--day-end <time>', description: 'When the messages for today are sent' })
  dayEnd(time: string): string {
    return padded(time);
  }

  @Option({ flags: '--recap-day <weekday>', description: 'The day of the weekly recap, such as friday' })
  recapDay(day: string): string {
    return day.toLowerCase();
  }

  @Option({ flags: '--recap-time <time>', description: 'Its time, such as 17:00' })
  recapTime(time: string): string {
    return padded(time);
  }

  @Option({
    flags: '--cooldown <minutes>',
    description: 'One sender gets three messages in this time. 0 is off',
  })
  cooldown(minutes: string): number {
    return wholeNumber(minutes, 0);
  }

  @Option({ flags: '--plugin-cap <priority>', description: 'The highest priority that any plugin may use' })
  pluginCap(priority: string): string {
    return priority;
  }
}

function padded(time: string): string {
  return time.padStart('00:00'.length, '0');
}
