import { Cron } from 'croner';
import { clip, messageOf, Refusal } from '#libs/kernel';
import { checkedZone } from '#libs/owner';

const FIVE_FIELDS = /^(@[a-z]+|\S+( \S+){4})$/;

/**
 * The instants of a cron expression in one zone. A time of day that the clocks skip falls on the first instant
 * after the gap, and one that they repeat falls on its first pass.
 */
export class Timetable {
  /** With its spacing tidied. */
  readonly expression: string;
  private readonly cron: Cron;

  constructor(
    expression: string,
    readonly zone: string,
  ) {
    this.expression = expression.trim().split(/\s+/).join(' ');
    checkedZone(zone);
    // croner would also take seconds, years, or one date.
    if (!FIVE_FIELDS.test(this.expression) || this.expression.includes(':')) {
      throw this.refusal('It needs five fields: minute, hour, day, month and weekday, as in "30 7 * * 1-5"');
    }
    try {
      this.cron = new Cron(this.expression, { timezone: zone, mode: '5-part' });
    } catch (error) {
      throw this.refusal(messageOf(error).replaceAll(/^CronPattern: |\.$/g, ''));
    }
  }

  after(instant: Date): Date {
    const next = this.cron.nextRun(instant);
    if (!next) throw this.refusal('No date matches it');
    return next;
  }

  upcoming(from: Date, count: number): Date[] {
    const instants: Date[] = [];
    while (instants.length < count) instants.push(this.after(instants.at(-1) ?? from));
    return instants;
  }

  /** The latest instant that is not after `instant`. */
  latestBy(instant: Date): Date | undefined {
    return this.cron.previousRuns(1, new Date(instant.getTime() + 1_000))[0];
  }

  async inWords(is12Hour: boolean): Promise<string> {
    const { default: cronstrue } = await import('cronstrue');
    return cronstrue.toString(this.expression, {
      use24HourTimeFormat: !is12Hour,
      throwExceptionOnParseError: false,
      verbose: true,
    });
  }

  private refusal(cause: string): Refusal {
    return new Refusal('invalid', `"${clip(this.expression, 80)}" cannot be used as a schedule. ${cause}.`);
  }
}
