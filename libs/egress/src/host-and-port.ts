import { clip, Refusal } from '#libs/kernel';

const HOST_AND_PORT = /^(?<host>[\p{L}\p{M}\p{N}._-]{1,253}|\[[0-9a-f:.]+\]):(?<port>\d{1,5})$/iu;

export function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

/** The one spelling of where a URL goes, by which allowances are stored and compared. */
export function addressOf(url: URL): string {
  return `${hostOf(url)}:${portOf(url)}`;
}

/** What the owner typed, in that spelling. */
export function parseAddress(text: string): string {
  const { host, port } = HOST_AND_PORT.exec(text.trim())?.groups ?? {};
  const url = Number(port) > 0 ? URL.parse(`http://${host}:${port}`) : null;
  if (url && hostOf(url)) return addressOf(url);
  throw new Refusal(
    'invalid',
    `"${clip(text, 100)}" is not a host and a port. Write it as 192.168.1.20:8123, nas.local:443 or [fd00::5]:80.`,
  );
}
