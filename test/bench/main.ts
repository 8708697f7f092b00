import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { Driver } from './driver.ts';
import { installation, type Program, startProgram } from './programs.ts';
import { idleMemory } from './memory.ts';
import { measurePlugins } from './plugins.ts';
import { measureRecall, recallReport } from './recall/recall.ts';
import { measureRecords } from './records.ts';
import { pluginReport, recordReport, report, type Results, tickReport } from './report.ts';
import { measureScrolling, scrollingReport } from './scrolling.ts';
import { measureTicks } from './ticks.ts';

const { values: flags } = parseArgs({
  options: {
    turns: { type: 'string', default: '50' },
    json: { type: 'boolean', default: false },
    only: { type: 'string' },
    'embeddings-url': { type: 'string' },
    'embeddings-model': { type: 'string' },
    tuning: { type: 'boolean', default: false },
  },
});
const turns = Number(flags.turns);
if (!Number.isInteger(turns) || turns < 1) throw new Error('--turns takes a whole number from 1 up.');

async function measureTurns(model: Program): Promise<Results> {
  const load = loadavg()[0]!;
  await using floor = await startProgram(['test/bench/floor.entry.ts', model.url]);
  await using home = await installation(model.url);
  // The first start creates the database, which no later one has to.
  await (await home.start())[Symbol.asyncDispose]();
  await using steward = await home.start();

  const driver = new Driver({
    steward: { url: steward.url, token: home.token, tool: 'memory__recall' },
    floor: { url: floor.url, token: 'unused', tool: 'recall' },
  });
  await driver.turn('steward', { conversation: 'first', usesTool: false });
  const firstRequestBytes = await firstRequestSize(model);
  const idle = await idleMemory({ steward: steward.pids(), floor: floor.pids() });

  return {
    machine: `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${load.toFixed(2)}`,
    turns,
    firstRequestBytes,
    idle,
    plain: await driver.latency({ turns, usesTool: false }),
    oneTool: await driver.latency({ turns, usesTool: true }),
    turnsPerSecond: await driver.throughput(),
    idleAfter: await idleMemory({ steward: steward.pids(), floor: floor.pids() }),
    startMs: { steward: steward.startMs, floor: floor.startMs },
  };
}

async function firstRequestSize(model: Program) {
  const response = await fetch(`${model.url}/first-request`);
  return (await response.arrayBuffer()).byteLength;
}

function section<T>(measure: (model: Program) => Promise<T>, tableOf: (results: T) => string) {
  return async (model: Program) => {
    const results = await measure(model);
    return { results, table: tableOf(results) };
  };
}

function recallSection() {
  const { 'embeddings-url': url, 'embeddings-model': model, tuning: isTuning } = flags;
  if (url && model) return { recall: section(() => measureRecall({ url, model, isTuning }), recallReport) };
  if (flags.only === 'recall') throw new Error('recall needs --embeddings-url and --embeddings-model.');
  return {};
}

const SECTIONS = {
  turns: section(measureTurns, report),
  plugins: section(({ url }) => measurePlugins(url), pluginReport),
  ticks: section(({ url }) => measureTicks(url), tickReport),
  records: section(({ url }) => measureRecords(url), recordReport),
  scrolling: section(measureScrolling, scrollingReport),
  ...recallSection(),
};
const chosen = Object.entries(SECTIONS).filter(([name]) => name === (flags.only ?? name));
if (chosen.length === 0) throw new Error(`--only takes one of: ${Object.keys(SECTIONS).join(', ')}.`);

await using model = await startProgram(['test/bench/model.entry.ts']);
const figures = {};
const tables: string[] = [];
for (const [name, run] of chosen) {
  const { results, table } = await run(model);
  Object.assign(figures, name === 'turns' ? results : { [name]: results });
  tables.push(table);
}
console.log(flags.json ? JSON.stringify(figures) : tables.join('\n\n'));
