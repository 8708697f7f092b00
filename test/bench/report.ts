import { type BySide, CONVERSATIONS_AT_ONCE, type Latency } from './driver.ts';
import { INSTALLED, type PluginResults } from './plugins.ts';
import { FEW_RECORDS, MANY_RECORDS, type RecordResults } from './records.ts';
import { DUE, FEW, MANY, type TickResults } from './ticks.ts';

export interface Results {
  machine: string;
  turns: number;
  plain: BySide<Latency>;
  oneTool: BySide<Latency>;
  turnsPerSecond: BySide<number>;
  firstRequestBytes: number;
  startMs: BySide<number>;
  idle: BySide<number> | undefined;
  idleAfter: BySide<number> | undefined;
}

/** A Markdown table, ready for docs/performance.md. */
export function report(results: Results): string {
  const rows = [
    ['Measure', 'Steward', 'Floor', 'Aim'],
    ['---', '---', '---', '---'],
    ['Plain turn, p50 / p95', ...cells(results.plain, latency), ''],
    ['Plain turn over the floor, p50', ratio(results.plain), '', '5 × or less'],
    ['One-tool turn, p50 / p95', ...cells(results.oneTool, latency), ''],
    ['One-tool turn over the floor, p50', ratio(results.oneTool), '', ''],
    [
      `${CONVERSATIONS_AT_ONCE} conversations at once`,
      ...cells(results.turnsPerSecond, whole('turns/s')),
      '',
    ],
    ['First model request', whole('bytes')(results.firstRequestBytes), '', 'under 12,000'],
    ['Start to serving', ...cells(results.startMs, whole('ms')), ''],
    ['Idle memory, after one turn', ...cells(results.idle, whole('MiB')), 'under 260'],
    ['Idle memory, after all turns', ...cells(results.idleAfter, whole('MiB')), ''],
  ];
  return `${results.machine}; ${results.turns} timed turns of each kind.\n\n${table(rows)}`;
}

export function pluginReport(results: PluginResults): string {
  const { isolation, builtInCall, warmCall, coldCall, hookRun, bootWithNone, bootWithInstalled } = results;
  const ms = whole('ms');
  const slowdown = whole('%')((bootWithInstalled / bootWithNone - 1) * 100);
  return table([
    ['Plugins', 'Median', 'Aim'],
    ['---', '---', '---'],
    ['Built-in call', `${builtInCall.toFixed(2)} ms`, ''],
    [`Warm ${isolation} call, over that`, `${(warmCall - builtInCall).toFixed(2)} ms`, '2 ms or less'],
    [`Cold ${isolation} call`, ms(coldCall), 'under 400 ms'],
    ['A run of a Python hook', hookRun === null ? 'cannot run here' : ms(hookRun), ''],
    ['Start with no installed plugin', ms(bootWithNone), ''],
    [`Start with ${INSTALLED}, over that`, slowdown, '20 % or less'],
  ]);
}

export function tickReport({ few, many }: TickResults): string {
  const missions = whole('missions');
  return table([
    [`A tick with ${DUE} due`, 'Median', 'Aim'],
    ['---', '---', '---'],
    [`Among ${missions(FEW)}`, `${few.toFixed(1)} ms`, ''],
    [`Among ${missions(MANY)}`, `${many.toFixed(1)} ms`, ''],
    ['The second over the first', `${(many / few).toFixed(2)} ×`, '2 × or less'],
  ]);
}

export function recordReport(results: RecordResults): string {
  const records = whole('records');
  return table([
    ['Median, in a collection of', records(FEW_RECORDS), records(MANY_RECORDS), 'Ratio', 'Aim'],
    ['---', '---', '---', '---', '---'],
    ...results.map(({ name, few, many }) => [
      name,
      `${few.toFixed(2)} ms`,
      `${many.toFixed(2)} ms`,
      `${(many / few).toFixed(2)} ×`,
      '2 × or less',
    ]),
  ]);
}

export function table(rows: string[][]) {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]!.length));
  const lines = rows.map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widthOf(column))).join(' | ')} |`,
  );
  return lines.join('\n');
}

function cells<T>(values: BySide<T> | undefined, format: (value: T) => string) {
  return values ? [format(values.steward), format(values.floor)] : ['Linux only', ''];
}

function latency({ p50, p95 }: Latency) {
  return `${p50.toFixed(1)} / ${p95.toFixed(1)} ms`;
}

function ratio({ steward, floor }: BySide<Latency>) {
  return `${(steward.p50 / floor.p50).toFixed(1)} ×`;
}

function whole(unit: string) {
  return (value: number) => `${Math.round(value).toLocaleString('en')} ${unit}`;
}
