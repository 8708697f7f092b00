import { localDateString } from 'steward-host/plugin';
import type { Settings } from './settings.js';

type Reading = number | null;

const UNKNOWN = '–';
const KM_IN_A_MILE = 1.609344;
const MM_IN_AN_INCH = 25.4;

interface Taste {
  units: Settings['units'];
  time: '12h' | '24h' | null;
  language: string | undefined;
  /** That of the place, in which its hours and days are told. */
  zone: string;
  now: Date;
}

/** Metric readings in the owner's units and formats. */
export class Wording {
  readonly temperatureUnit: string;
  readonly speedUnit: string;
  private readonly isMetric: boolean;
  private readonly clock: Intl.DateTimeFormat;

  constructor(private readonly taste: Taste) {
    this.isMetric = taste.units === 'metric';
    this.temperatureUnit = this.isMetric ? '°C' : '°F';
    this.speedUnit = this.isMetric ? 'km/h' : 'mph';
    const byLanguage = new Intl.DateTimeFormat(taste.language, { hour: 'numeric' }).resolvedOptions().hour12;
    const isTwelveHour = taste.time ? taste.time === '12h' : byLanguage;
    this.clock = new Intl.DateTimeFormat(isTwelveHour ? 'en-US' : 'en-GB', {
      timeZone: taste.zone,
      timeStyle: 'short',
    });
  }

  temperature(celsius: Reading): Reading {
    return celsius === null ? null : whole(this.isMetric ? celsius : celsius * 1.8 + 32);
  }

  speed(kmh: Reading): Reading {
    return kmh === null ? null : whole(this.isMetric ? kmh : kmh / KM_IN_A_MILE);
  }

  degrees(celsius: Reading): string {
    return withUnit(this.temperature(celsius), '°');
  }

  range({ high, low }: { high: Reading; low: Reading }): string {
    return `${this.degrees(high)} / ${this.degrees(low)}`;
  }

  wind(kmh: Reading): string {
    return withUnit(this.speed(kmh), ` ${this.speedUnit}`);
  }

  percent(share: Reading): string {
    return withUnit(share, '%');
  }

  depth(millimetres: number, metricUnit: 'mm' | 'cm'): string {
    if (!this.isMetric) return `${(millimetres / MM_IN_AN_INCH).toFixed(1)} in`;
    return `${whole(metricUnit === 'cm' ? millimetres / 10 : millimetres)} ${metricUnit}`;
  }

  time(instant: Date | null): string {
    return instant ? this.clock.format(instant) : UNKNOWN;
  }

  /** `3 PM` or `15:00`. */
  hour(instant: Date): string {
    return this.time(instant).replace(/:00(?=\s)/, '');
  }

  dateOf(instant: Date): string {
    return localDateString(instant, this.taste.zone);
  }

  day(date: string, weekday: 'short' | 'long' = 'short'): string {
    if (date === this.dateOf(this.taste.now)) return 'Today';
    return new Date(date).toLocaleDateString('en', { timeZone: 'UTC', weekday });
  }
}

/** Adding zero turns -0 into 0. */
function whole(amount: number): number {
  return Math.round(amount) + 0;
}

function withUnit(amount: Reading, unit: string): string {
  return amount === null ? UNKNOWN : `${amount}${unit}`;
}
