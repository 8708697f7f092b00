import { Refusal } from '#libs/kernel';

export interface Credentials {
  token: string;
  /** The Bot API server: Telegram's own, or one that the owner runs. */
  apiRoot: string;
}

export type GivenCredentials = Pick<Credentials, 'token'> & Partial<Credentials>;

const TELEGRAMS_SERVER = 'https://api.telegram.org';
const TOKEN = /^\d{1,16}:[\w-]{20,100}$/;

/** Neither value is quoted in a refusal: the token may have been pasted into either. */
export function checkedCredentials(given: GivenCredentials): Credentials {
  const token = given.token.trim();
  if (!TOKEN.test(token)) {
    throw new Refusal(
      'invalid',
      'That is not a bot token. Copy all of it from @BotFather: digits, a colon, then about 35 characters.',
    );
  }
  const url = URL.parse(given.apiRoot?.trim() || TELEGRAMS_SERVER);
  const isPlain = url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
  if (!isPlain || url.pathname.includes(token)) {
    throw new Refusal(
      'invalid',
      `The Bot API server must be an http or https address with no token, password or query, such as ${TELEGRAMS_SERVER}.`,
    );
  }
  return { token, apiRoot: url.href.replace(/\/+$/, '') };
}
