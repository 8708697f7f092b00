import { expect, it } from '@jest/globals';
import { resolveGrant } from './grant.js';

const INSTALLED = ['mail.read', 'mail.send', 'mailer.send', 'mcp.home.lamp'];

it.each([
  [['mail.send', 'mail.read'], ['mail.read', 'mail.send'], []],
  [['mail.*'], ['mail.read', 'mail.send'], []],
  [['mcp.*'], ['mcp.home.lamp'], []],
  [['*.send'], ['mail.send', 'mailer.send'], []],
  [['*'], INSTALLED, []],
  [['mail.sen?', 'web.*?', 'mail.read?'], ['mail.read'], []],
  [['mail', 'web.*', 'mail.read'], ['mail.read'], ['mail', 'web.*']],
])('%j reaches %j and misses %j', (entries, tools, missing) => {
  expect(resolveGrant(entries, INSTALLED)).toEqual({ tools, missing });
});
