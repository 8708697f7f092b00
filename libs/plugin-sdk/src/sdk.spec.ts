import { BlockList } from 'node:net';
import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import * as sdk from './index.js';

const PUBLISHED_NAMES = `
  localDateString sha256Of QueryRefusal ToolRefusal isToolRefusal PluginCallRefusal AssetRefusal AGENT_ONLY_FIELD
  pageFile isPageFile parseViewDescriptors checkUrl BlockedError ALLOWED_SCHEMES ALLOWED_PORTS DEFAULT_POLICY
  isBlockedHostname blockedAddress blockedV4 blockedV6 HOST_API_VERSION hostApiProblem PLUGIN_USES PLUGIN_USE_WORDS
  isPluginUse parsePluginUses pluginUsesChange pluginUsesMismatch AUTHOR_NAME_MAX parsePluginAuthor
  authorOfPackageJson pluginAuthorMismatch ASSET_KEY isAssetKey ASSET_SIZES ASSET_INPUT_MAX ASSET_QUOTA_BYTES
  ASSET_ROUTE ASSET_INPUT_TYPES assetPath assetInputProblem OAUTH_PROVIDERS SignInExpiredError isSignInExpired
  oauthHostCovered SEARCH_BACKEND_VAR NATIVE_BACKEND_ID parseSearchBackend REPORT_MAX_DEFAULT REPORT_MAX_LIMIT
  TILE_ICONS HOME_GLANCE_MAX HOME_CARD_VALUE_MAX HOME_CARD_LINE_MAX HOME_CARD_TREND_MAX WIDGET_TITLE_MAX
  WIDGET_VALUE_MAX WIDGET_LINE_MAX WIDGET_TEXT_MAX WIDGET_TREND_MAX WIDGET_ROWS_MAX WIDGET_ITEMS_MAX
  WIDGET_SETTINGS_MAX WIDGET_OPTIONS_MAX WIDGET_PLACES_MAX WIDGET_SIZES WIDGET_BODY_KINDS WIDGET_SETTING_KINDS`;

const words = (text: string) => text.trim().split(/\s+/);

it('exports every name that a published plugin may import', () => {
  expect(words(PUBLISHED_NAMES).filter((name) => !(name in sdk))).toEqual([]);
});

describe('the address rules', () => {
  const reasonFor = (url: string) => {
    try {
      return sdk.checkUrl(url) && 'passes';
    } catch (error) {
      return (error as sdk.BlockedError).reason;
    }
  };

  it.each([
    ['not a url', 'scheme'],
    ['ftp://user@localhost:21/', 'scheme'],
    ['https://user@localhost:8443/', 'credentials'],
    ['https://localhost:8443/', 'port'],
    ['http://LOCALHOST./', 'hostname'],
    ['http://printer.home.arpa/', 'hostname'],
    ['http://0x7f.1/', 'private-address'],
    ['http://2130706433/', 'private-address'],
    ['http://[::ffff:10.0.0.1]/', 'private-address'],
    ['http://example.org:443/', 'passes'],
    ['https://notlocalhost/', 'passes'],
  ])('judges %s: %s', (url, reason) => {
    expect(reasonFor(url)).toBe(reason);
  });

  it('gives an IPv6 host without its brackets', () => {
    expect(sdk.checkUrl('https://[2606:4700::1]/x')).toMatchObject({
      hostname: '2606:4700::1',
      literalAddress: '2606:4700::1',
    });
  });

  it.each(
    words(
      ':: ::1 ::8.8.8.8 fe80::1%eth0 febf::1 fec0::1 fdff::1 ff02::1 100::1 2001:db8::1 1.2.3 01.2.3.4 1::2::3',
    ),
  )('closes %s', (address) => {
    expect(sdk.blockedAddress(address)).toEqual(expect.any(String));
  });

  it.each(words('2606:4700::1 100:0:0:1:: 2001:db9::1 fbff::1 172.32.0.0 100.128.0.0 198.20.0.0'))(
    'opens %s',
    (address) => {
      expect(sdk.blockedAddress(address)).toBeNull();
    },
  );

  it("agrees with Node's block list on an IPv4 address, alone or inside an IPv6 one", async () => {
    const closed = new BlockList();
    const ranges =
      words(`0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
      192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3`).map((range) =>
        range.split('/'),
      );
    for (const [first, length] of ranges) closed.addSubnet(first, Number(length));
    const numberOf = (address: string) => Buffer.from(address.split('.').map(Number)).readUInt32BE();
    const edges = ranges.flatMap(([first, length]) => [
      numberOf(first),
      numberOf(first) + 2 ** (32 - Number(length)),
    ]);
    const nearAnEdge = fc
      .tuple(fc.constantFrom(...edges), fc.constantFrom(-1, 0))
      .map(([edge, step]) => (edge + step) >>> 0);

    const property = fc.property(fc.oneof(nearAnEdge, fc.nat(0xffffffff)), (number) => {
      const hex = number.toString(16).padStart(8, '0');
      const v4 = Buffer.from(hex, 'hex').join('.');
      const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`;
      const spellings = [v4, `::ffff:${v4}`, `64:ff9b::${groups}`, `2002:${groups}::1`];
      return spellings.every((address) => (sdk.blockedAddress(address) !== null) === closed.check(v4));
    });
    await fc.assert(property, { seed: 3, numRuns: 600 });
  });

  it('covers a subdomain with a pattern, but not the domain or a look-alike', () => {
    const hosts = ['a.b.Example.org', 'example.org', 'badexample.org', '.example.org'];
    expect(hosts.filter((host) => sdk.oauthHostCovered('*.example.ORG', host))).toEqual(['a.b.Example.org']);
  });
});

describe('view descriptors', () => {
  const parse = (renderer: string, map: object, more = {}) =>
    sdk.parseViewDescriptors([{ tool: 'tides.today', renderer, map, ...more }], {
      plugin: 'tides',
      tools: ['tides.today'],
    });
  const MAPS = {
    timeseries: {
      points: '$',
      x: 'at',
      y: 'levels[0].m',
      events: { parent: 'notes', at: 'at', label: 'text' },
    },
    table: { rows: '', columns: [{ key: 'port', label: 'Port', pill: { tone: { path: 'tone' } } }] },
    bars: { bars: 'ports', category: 'name', value: 'range', currency: { const: null } },
    keyvalue: { pairs: [{ label: 'High', value: { path: 'high' }, tone: 'good' }] },
    tiles: { items: 'days', icon: { const: 'wind' }, value: 'high', label: 'day', notice: { text: 'hint' } },
    document: { text: 'body' },
    diff: { diff: 'patch' },
    terminal: { output: 'log', exitCode: 'code' },
    image: { src: 'file' },
    preview: { src: 'path', ports: 'ports' },
    envelope: {},
    structured: {},
  };

  it.each(Object.entries(MAPS))('accepts a %s, and no key that it does not have', (renderer, map) => {
    expect(parse(renderer, map)).toEqual([{ tool: 'tides.today', renderer, map }]);
    expect(() => parse(renderer, { ...map, colour: 'red' })).toThrow(
      /tides, the view of tides\.today.*map: .*colour/,
    );
  });

  it.each([
    ['bars', { ...MAPS.bars, value: '[0].range' }, 'map.value: must be a path'],
    ['table', { rows: 'rows', columns: [] }, 'map.columns'],
    ['table', { rows: 'rows', columns: [{ key: 'a', label: 'A', width: 3 }] }, 'map.columns.0'],
    ['keyvalue', {}, 'needs pairs or from'],
    ['document', {}, 'needs text or src'],
    ['tiles', { ...MAPS.tiles, icon: { const: 'rocket' } }, 'map.icon'],
    ['pie', {}, 'renderer'],
  ])('names the fault in a %s of %j', (renderer, map, fault) => {
    expect(() => parse(renderer, map)).toThrow(fault);
  });

  it("refuses a view of another plugin's tool", () => {
    expect(() => parse('structured', {}, { tool: 'mail.read' })).toThrow(
      'mail.read, which is not one of its tools',
    );
  });
});

it('marks a copy of a page file, in a way that another copy of the SDK finds', () => {
  const file = {
    body: Buffer.from('a'),
    contentType: 'text/plain',
    filename: 'a.txt',
    disposition: 'inline',
  } as const;
  const foreign = { [Symbol.for('buddi.page-file')]: true };
  expect([sdk.pageFile(file), foreign, file, null].map(sdk.isPageFile)).toEqual([true, true, false, false]);
});

it('knows an expired sign-in by its code', () => {
  const errors = [
    new sdk.SignInExpiredError('calendar'),
    { code: 'sign-in-expired' },
    new Error('sign-in-expired'),
    null,
  ];
  expect(errors.map(sdk.isSignInExpired)).toEqual([true, true, false, false]);
});

it('reads the choice of a search service', () => {
  const choices = [undefined, ' ', ' Native', 'Brave '].map((id) =>
    sdk.parseSearchBackend({ [sdk.SEARCH_BACKEND_VAR]: id }),
  );
  expect(choices).toEqual([
    { mode: 'auto' },
    { mode: 'auto' },
    { mode: 'native' },
    { mode: 'named', id: 'brave' },
  ]);
});
