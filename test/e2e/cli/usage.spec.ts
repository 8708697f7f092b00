import { beforeAll, describe, expect, it } from '@jest/globals';
import { VERSION } from '#libs/kernel';
import { runCli, tempFolder } from '../../harness/index.js';

let home: string;

beforeAll(async () => {
  home = await tempFolder();
});

describe('wrong usage exits 2, with one JSON value that names the fault', () => {
  it.each([
    [[], 'name one of these commands'],
    [['frobnicate'], "unknown command 'frobnicate'"],
    [['runs', 'frobnicate'], 'Use one of: list, show, trace, stop'],
    [['ask', 'assistant'], "missing required argument 'text'"],
    [['ask', 'assistant', 'two', 'words'], 'too many arguments'],
    [['approvals', 'list', '--everything'], "unknown option '--everything'"],
    [['approvals', 'approve', 'x', '--remember', 'forever'], '"conversation" or "always"'],
    [['tools', 'call', 'memory.note', '--args', '{text'], '--args is not JSON'],
    [['runs', 'show', '..'], 'is not a name or an id'],
    [['spend', 'cap', '--usd', '-1'], 'must be an amount'],
  ])('%j', async (args, fault) => {
    const { status, json } = await runCli([...args, '--json'], { home });

    expect(status).toBe(2);
    expect(json()).toEqual({ ok: false, reason: 'usage', message: expect.stringContaining(fault) });
  });
});

it('keeps complaints off standard output', async () => {
  expect(await runCli(['runs', 'show'], { home })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: "Wrong usage: missing required argument 'id'\nUsage: steward runs show [options] <id>\n",
  });
});

it('gives help and its version whatever the settings', async () => {
  const options = { home, env: { STEWARD_PORT: 'eighty' } };

  expect(await runCli(['--version'], options)).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
  expect((await runCli(['--json', 'ask', '--help'], options)).json().text).toMatch(/^Usage: steward ask /);
});

describe('with no server', () => {
  it('says how to start one', async () => {
    const { status, json } = await runCli(['tools', 'list', '--json'], { home });

    expect(status).toBe(1);
    expect(json()).toEqual({
      ok: false,
      reason: 'unreachable',
      message: expect.stringContaining('steward serve'),
    });
  });

  it('still lists the plugins, none as loaded', async () => {
    const plugins = (await runCli(['plugins', 'list', '--json'], { home })).json();

    expect(plugins).toContainEqual(expect.objectContaining({ name: 'memory', state: 'not-loaded' }));
  });
});
