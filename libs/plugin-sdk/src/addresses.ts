import { isIP } from 'node:net';
import { blockedAddress } from './address-ranges.js';

/** The rule that an address broke. `hostname` also covers a host that the plugin has not declared. */
export type BlockReason = 'scheme' | 'credentials' | 'port' | 'hostname' | 'private-address' | 'unresolvable';

/** A request was turned down for where it would go. Nothing was sent. */
export class BlockedError extends Error {
  override readonly name = 'BlockedError';
  /** Test this and not the class: it holds across copies of the SDK. */
  readonly code = 'blocked-destination';
  /** The rule that the address broke. */
  readonly reason: BlockReason;

  constructor(reason: BlockReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

/** Where requests may go. */
export interface AddressPolicy {
  /** The ports that may be dialled. */
  readonly ports: readonly number[];
  /** Why an IP address may not be dialled, or null. */
  blocked(address: string): string | null;
  /** Whether a name is refused without being looked up. */
  blockedHostname(name: string): boolean;
}

/** A URL that has passed {@link checkUrl}. */
export interface CheckedUrl {
  /** The parsed URL. */
  url: URL;
  /** Its host, with no port and no brackets. */
  hostname: string;
  /** The host again when it is an IP address, or null when it is a name. */
  literalAddress: string | null;
}

/** The schemes that a request may use. */
export const ALLOWED_SCHEMES: readonly string[] = ['http:', 'https:'];

/** The ports that a request may use, unless the owner allows another. */
export const ALLOWED_PORTS: readonly number[] = [80, 443];

const LOCAL_SUFFIXES = ['.localhost', '.local', '.internal', '.home.arpa', '.lan', '.localdomain'];

/** Whether the name is empty, or of a kind that only a local network resolves. */
export function isBlockedHostname(name: string): boolean {
  const bare = name.toLowerCase().replace(/\.$/, '');
  return bare === '' || bare === 'localhost' || LOCAL_SUFFIXES.some((suffix) => bare.endsWith(suffix));
}

/** Public hosts, on ports 80 and 443. */
export const DEFAULT_POLICY: AddressPolicy = {
  ports: ALLOWED_PORTS,
  blocked: blockedAddress,
  blockedHostname: isBlockedHostname,
};

/**
 * Judges a URL by its text alone, with no look-up. Messages name the host at most, as a path may be a secret.
 * @throws {@link BlockedError} for the first fault among scheme, credentials, port, name and address.
 */
export function checkUrl(raw: string, policy: AddressPolicy = DEFAULT_POLICY): CheckedUrl {
  const url = URL.parse(raw);
  if (!url || !ALLOWED_SCHEMES.includes(url.protocol)) {
    throw new BlockedError('scheme', 'The address is not a URL that starts with http:// or https://.');
  }
  if (url.username || url.password) {
    throw new BlockedError('credentials', 'A URL may not hold a user name or a password.');
  }
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  if (!policy.ports.includes(port)) {
    throw new BlockedError('port', `Requests go to port ${policy.ports.join(' or ')}, and not to ${port}.`);
  }
  const hostname = url.hostname.replace(/^\[(.*)\]$/, '$1');
  if (policy.blockedHostname(hostname)) {
    throw new BlockedError('hostname', `${hostname} is a name on this machine or its network.`);
  }
  const literalAddress = isIP(hostname) ? hostname : null;
  const why = literalAddress && policy.blocked(literalAddress);
  if (why) throw new BlockedError('private-address', `${hostname} is ${why}.`);
  return { url, hostname, literalAddress };
}
