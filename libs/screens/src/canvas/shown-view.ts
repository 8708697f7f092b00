import type { ValueRef } from '#libs/plugin-sdk';
import type { Shown } from './shown.js';

export interface DrawnView {
  renderer: string;
  map: object;
  data: unknown;
}

/**
 * What an agent showed, as a view and its data, so that the dashboard has one way to draw. Two maps go beyond a
 * plugin's: `timeseries` has `more` lines, and `bars` has `max` and `tone`.
 */
export function viewOfShown({ renderer, data }: Shown): DrawnView {
  switch (renderer) {
    case 'timeseries':
      return { renderer, ...lines(data) };
    case 'table': {
      const columns = data.columns.map(({ label, unit, currency }, index) => {
        const isNumeric = data.rows.some((row) => typeof row[index] === 'number');
        const type =
          unit ?? impliedUnit(currency) ?? (isNumeric && !hasYears(data.rows, index) ? 'number' : 'text');
        return { key: `cells[${index}]`, label, type, currency: fixed(currency) };
      });
      const rows = data.rows.map((cells) => ({ cells }));
      return { renderer, map: { rows: '$', columns, empty: data.empty }, data: rows };
    }
    case 'bars': {
      const amounts = { unit: data.unit ?? impliedUnit(data.currency), currency: fixed(data.currency) };
      const map = { bars: 'bars', category: 'label', value: 'value', max: 'max', tone: 'tone', ...amounts };
      return { renderer, map, data };
    }
    case 'keyvalue': {
      const pairs = data.pairs.map(({ value, unit, currency, ...pair }) => ({
        ...pair,
        value: { const: value },
        unit: unit ?? impliedUnit(currency),
        currency: fixed(currency),
      }));
      return { renderer, map: { pairs }, data: null };
    }
    case 'document':
      return { renderer, map: { text: 'text', title: { path: 'title' } }, data };
    case 'structured':
      return { renderer, map: {}, data: data.value };
  }
}

type Timeseries = Extract<Shown, { renderer: 'timeseries' }>['data'];

function lines({ x, series, currency, referenceLines = [] }: Timeseries): Omit<DrawnView, 'renderer'> {
  const [first, ...more] = series.map(({ label, unit }, index) => ({
    y: `values[${index}]`,
    label: fixed(label),
    unit: unit ?? impliedUnit(currency),
  }));
  const references = referenceLines.map((line) => ({ ...line, value: { const: line.value } }));
  return {
    map: { points: '$', x: 'x', ...first, more, currency: fixed(currency), referenceLines: references },
    data: x.map((at, index) => ({ x: at, values: series.map(({ values }) => values[index]) })),
  };
}

/** As a `number`, 2026 would be written 2,026. */
function hasYears(rows: unknown[][], column: number): boolean {
  return rows.every((row) => /^(19|20)\d\d$/.test(String(row[column])));
}

function impliedUnit(currency: string | undefined): 'currency' | undefined {
  return currency ? 'currency' : undefined;
}

function fixed(value: string | undefined): ValueRef | undefined {
  return value === undefined ? undefined : { const: value };
}
