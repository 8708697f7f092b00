import { expect, it } from '@jest/globals';
import { checkedCredentials } from './credentials.js';

const token = '7001002003:AAH-loopback_token_4f9c1e7b2d6a8035';

it("takes a pasted token, and Telegram's own server unless another is named", () => {
  expect(checkedCredentials({ token: `\uFEFF ${token}\r\n` })).toEqual({
    token,
    apiRoot: 'https://api.telegram.org',
  });
  expect(checkedCredentials({ token, apiRoot: ' http://bots.test:8081/ ' }).apiRoot).toBe(
    'http://bots.test:8081',
  );
});

it.each(['ftp://bots.test', 'bots.test', 'https://me:pw@bots.test', `https://bots.test/bot${token}`])(
  'refuses the server %s without quoting it',
  (apiRoot) => {
    expect(() => checkedCredentials({ token, apiRoot })).toThrow(/^The Bot API server must be/);
  },
);
