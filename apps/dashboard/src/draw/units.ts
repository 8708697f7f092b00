import type { Unit } from '#libs/plugin-sdk';
import { calendarDay, dayAndTime } from '../ui/dates';
import { asNumber, asText } from './values';

const NOTHING = '–';
const NUMBER = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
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

function asDate(text: string): string {
  if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(Date.parse(text))) return text;
  return text.length === 'YYYY-MM-DD'.length ? calendarDay(text) : dayAndTime(text);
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
