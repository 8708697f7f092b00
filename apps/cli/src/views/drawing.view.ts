import type { Shown } from '#libs/screens';
import type { ToolCallDto } from '../api/dtos.js';
import { indent, oneLine, table } from '../terminal/layout.js';

type Cell = string | number | boolean | null | undefined;

/** What the agent put on the canvas, as plain text. Undefined for any other call. */
export function drawingText({ tool, args, state, result }: ToolCallDto): string | undefined {
  if (state !== 'succeeded' || (tool !== 'canvas.show' && tool !== 'canvas.open')) return undefined;
  const { title, fileId }: { title: string; fileId?: string } = JSON.parse(result ?? '{}');
  const body = fileId ? `steward files get ${fileId}` : plainForm(args as Shown);
  return `${oneLine(title)}\n${indent(body)}`;
}

function plainForm({ renderer, data }: Shown): string {
  switch (renderer) {
    case 'timeseries': {
      const rows = data.x.map((at, index) => [at, ...data.series.map(({ values }) => values[index])]);
      return grid(['', ...data.series.map(({ label }) => label)], rows);
    }
    case 'table': {
      const headings = data.columns.map(({ label, currency }) =>
        currency ? `${label} (${currency})` : label,
      );
      return data.rows.length > 0 ? grid(headings, data.rows) : (data.empty ?? 'No rows.');
    }
    case 'bars':
      return figures(data.bars.map((bar) => ({ ...bar, unit: data.unit, currency: data.currency })));
    case 'keyvalue':
      return figures(data.pairs);
    case 'document':
      return data.text;
    case 'structured':
      return JSON.stringify(data.value, null, 2);
  }
}

function figures(pairs: { label: string; value: Cell; unit?: string; currency?: string }[]): string {
  const lines = pairs.map(({ label, value, unit, currency = '' }) => {
    const suffix = unit === 'percent' ? '%' : ` ${currency}`;
    return oneLine(`${label}: ${value ?? ''}${suffix}`, 2_000);
  });
  return lines.join('\n');
}

/** The headings go in as a row, since two of them may be the same. */
function grid(headings: string[], rows: Cell[][]): string {
  const columns = headings.map((_, index) => [index, (row: Cell[]): string => String(row[index] ?? '')]);
  const lines = table([headings, ...rows], Object.fromEntries(columns), '').split('\n');
  return lines.slice(1).join('\n');
}
