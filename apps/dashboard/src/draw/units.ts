import type { Unit } from '#libs/plugin-sdk';
import type { Schemas } from '../api/client';
import { queryClient } from '../api/queries';
import { calendarDay, dayAndTime } from '../ui/dates';
import { isDay, readInstant } from './times';
import { asNumber, asText } from './values';

const NOTHING = '–';
const NUMBER = new Intl.NumberFormat(undefined, {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
});
const moneyFormats = new Map<string, Intl.NumberFormat>();

/** A value in its unit and the owner's formats. One that does not fit its unit is shown as it is. */
export function inUnit(value: unknown, unit?: Unit, currency?: unknown): string {
  if (value === undefined || value === null || value === '') return NOTHING;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (unit === 'date') return asDate(asText(value));
  const amount = asNumber(value);
  if (amount === undefined || unit === undefined || unit === 'text') return asText(value);
  if (unit === 'currency') return moneyFormat(asText(currency)).format(amount);
  return NUMBER.format(amount) + (unit === 'percent' ? '%' : '');
}

/** Undefined for what is no date. A time with no offset is the owner's. */
export function instantOf(value: unknown): number | undefined {
  const zone = queryClient.getQueryData<Schemas['ProfileDto']>(['profile'])?.timezone;
  return readInstant(asText(value), zone ?? 'UTC');
}

function asDate(text: string): string {
  const instant = instantOf(text);
  if (instant === undefined) return text;
  return isDay(text) ? calendarDay(text) : dayAndTime(new Date(instant).toISOString());
}

function moneyFormat(given: string): Intl.NumberFormat {
  const currency = /^[a-z]{3}$/i.test(given) ? given : '';
  const options: Intl.NumberFormatOptions = currency
    ? { style: 'currency', currency }
    : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const format = moneyFormats.get(currency) ?? new Intl.NumberFormat(undefined, options);
  moneyFormats.set(currency, format);
  return format;
}
