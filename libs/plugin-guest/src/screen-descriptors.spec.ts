import { expect, it } from '@jest/globals';
import * as z from 'zod';
import { z as z3 } from 'zod3';
import { type PluginManifest, referencesOf } from '#libs/plugin-sdk';
import { descriptorSchema } from './descriptor.js';
import { readManifest } from './read-manifest.js';

const produce = async () => null;
const notice = { kind: 'notice', text: 'Hello' };
const save = { tool: 'shed.save', label: 'Save' };
const rows = { query: { query: 'rows' }, rows: 'rows' };
const list = { kind: 'list', ...rows, key: 'id', item: { title: { path: 'name' } } };
const text = { name: 'name', label: 'Name', type: 'text' };
const formOf = (...fields: object[]) => ({ kind: 'form', fields, submit: save });
const pageOf = (...body: object[]) => ({ id: 'tools', title: 'Tools', place: 'rail', body });

function read(more: object) {
  const manifest = {
    name: 'shed',
    version: '1.0.0',
    tools: [
      { name: 'shed.save', description: 'Saves.', tier: 'auto', input: z.object({}), execute: produce },
    ],
    queries: [
      { name: 'rows', params: z3.object({ from: z3.string() }), produce },
      { name: 'events', params: z.object({ from: z.string(), to: z.string() }), produce },
    ],
    ...more,
  };
  return readManifest(manifest as PluginManifest).descriptor;
}

function nested(levels: number): object {
  return levels === 1 ? notice : { kind: 'section', body: [nested(levels - 1)] };
}

const calendar = { kind: 'calendar', events: '', map: { id: 'id', title: 't', start: 's', end: 'e' } };
const cycle = { kind: 'section', body: [] as object[] };
cycle.body.push(cycle);

it.each([
  ['body.0.kind', { kind: 'marquee' }],
  ['body.0: Unrecognized key: "colour"', { ...notice, colour: 'red' }],
  ['body.0.rows: must be a path', { ...list, rows: 'rows[*]' }],
  ['body.0.query.query: it has no query missing', { ...list, query: { query: 'missing' } }],
  ['body.0.key: a list needs key or select', { ...list, key: undefined }],
  [
    'body.0.action.tool: it has no tool host.exec',
    { kind: 'button', action: { ...save, tool: 'host.exec' } },
  ],
  ['body.0.to.page: it has no page nowhere', { kind: 'link', label: 'Go', to: { page: 'nowhere' } }],
  ['body.0.agent: it has no agent cook', { kind: 'agent-offer', agent: 'cook', text: 'Hire', label: 'Yes' }],
  ['body.0.when: needs equals or in', { ...notice, when: { path: 'a' } }],
  ['body.0.fields.0.options: a select needs options', formOf({ ...text, type: 'select' })],
  ['body.0.fields: has two fields of one name', formOf(text, text)],
  [
    'body.0.fields.0.action.tool: it has no tool shed.play',
    formOf({
      ...text,
      type: 'select',
      options: [{ value: 'a', label: 'A' }],
      action: { tool: 'shed.play', label: 'Play' },
    }),
  ],
  ['body.0.actions.0.args: names a field', { ...list, actions: [{ ...save, args: { a: { field: 'b' } } }] }],
  ['body.0.query.query: the query rows must declare the parameter to', { ...calendar, query: rows.query }],
  ['body.0.tabs: needs a second tab', { kind: 'tabs', tabs: [{ id: 'a', label: 'A', body: [] }] }],
  ['body.0.y: a chart has either y or series', { kind: 'chart', ...rows, x: 'day' }],
  ['body.0.body.0: contains itself', cycle],
  [`${'body.0.'.repeat(12)}body.0: is more than 12 components deep`, nested(13)],
])('refuses a page at %s', (fault, component) => {
  expect(() => read({ pages: [pageOf(component)] })).toThrow(
    `In the plugin shed, the page tools is not valid. ${fault}`,
  );
});

it('refuses a page of too many parts or characters, and two of one id', () => {
  const crowded = { kind: 'section', body: Array.from({ length: 24 }, () => notice) };
  const wordy = { ...notice, when: { path: 'a', equals: 'x'.repeat(65_536) } };
  expect(() => read({ pages: [pageOf(...Array(16).fill(crowded))] })).toThrow('limit of 400 objects');
  expect(() => read({ pages: [pageOf(wordy)] })).toThrow('over 65536 characters');
  expect(() => read({ pages: [pageOf(notice), pageOf(notice)] })).toThrow('id: another page has it');
});

it('takes a piece that is used twice, twelve levels, and a calendar whose query has its days', () => {
  const { pages, queries } = read({
    pages: [pageOf(list, list, nested(12), { ...calendar, query: { query: 'events' } })],
  });
  expect(pages[0].body).toHaveLength(4);
  expect(queries.map(({ params }) => params)).toEqual([['from'], ['from', 'to']]);
});

it("takes none of the plugin's own words for the name of a tool", () => {
  const item = { title: { path: 'name' }, pill: { value: { path: 'a' }, labels: { tool: 'shed.hidden' } } };
  const when = { path: 'a', equals: { tool: 'shed.hidden' } };
  const [page] = read({ pages: [pageOf({ ...list, item, when }, formOf(text))] }).pages;
  expect(referencesOf(page).map(({ name }) => name)).toEqual(['rows', 'shed.save']);
});

const widget = { id: 'shed.count', title: 'Count', sizes: ['small'], produce };
const tiles = { items: 'a', icon: { const: 'sun' }, value: 'b', label: 'c' };
const names = { workspace: 'rows', list: 'rows', stat: 'rows', read: 'rows' };

it.each([
  ['queries.0.params: must be an object schema', { queries: [{ name: 'a', params: z.string(), produce }] }],
  ['files: names zip, which is not one of its queries', { files: { ...names, archive: 'zip' } }],
  ['widgets: shed.count links to a page', { widgets: [{ ...widget, link: { page: 'nowhere' } }] }],
  ['widgets.0.refreshSeconds', { widgets: [{ ...widget, refreshSeconds: 5 }] }],
  ['other.count', { widgets: [{ ...widget, id: 'other.count' }] }],
  [
    'the view of shed.save is not valid. map.notice.link.page',
    {
      views: [
        {
          tool: 'shed.save',
          renderer: 'tiles',
          map: { ...tiles, notice: { text: 'm', link: { page: 'a' } } },
        },
      ],
    },
  ],
])('refuses a manifest with %s', (fault, more) => {
  expect(() => read(more)).toThrow(fault);
});

it('checks pages again in the host, which does not take the word of a process', () => {
  const forged = { ...read({}), pages: [pageOf({ kind: 'button', action: { ...save, tool: 'host.exec' } })] };
  expect(() => descriptorSchema.parse(forged)).toThrow('it has no tool host.exec');
});
