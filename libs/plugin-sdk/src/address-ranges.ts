import { isIPv4, isIPv6 } from 'node:net';

type Range = readonly [first: string, prefixLength: number];

const LOOPBACK = 'an address of this machine';
const PRIVATE = 'a private address';
const LINK_LOCAL = 'a link-local address';
const MULTICAST = 'a multicast address';
const RESERVED = 'a reserved address';

const CLOSED_V4: [Range, why: string][] = [
  [['0.0.0.0', 8], LOOPBACK],
  [['10.0.0.0', 8], PRIVATE],
  [['100.64.0.0', 10], PRIVATE],
  [['127.0.0.0', 8], LOOPBACK],
  [['169.254.0.0', 16], LINK_LOCAL],
  [['172.16.0.0', 12], PRIVATE],
  [['192.0.0.0', 24], RESERVED],
  [['192.0.2.0', 24], RESERVED],
  [['192.168.0.0', 16], PRIVATE],
  [['198.18.0.0', 15], RESERVED],
  [['198.51.100.0', 24], RESERVED],
  [['203.0.113.0', 24], RESERVED],
  [['224.0.0.0', 4], MULTICAST],
  [['240.0.0.0', 4], RESERVED],
];

const CLOSED_V6: [Range, why: string][] = [
  [['::', 127], LOOPBACK],
  [['::', 96], RESERVED],
  [['100::', 64], RESERVED],
  [['2001:db8::', 32], RESERVED],
  [['fc00::', 7], PRIVATE],
  [['fe80::', 10], LINK_LOCAL],
  [['fec0::', 10], PRIVATE],
  [['ff00::', 8], MULTICAST],
];

/** Mapped, NAT64 and 6to4. In each, an IPv4 address follows the prefix. */
const CARRIERS_OF_V4: Range[] = [
  ['::ffff:0:0', 96],
  ['64:ff9b::', 96],
  ['2002::', 16],
];

/** Why an IP address of either family is not a public one, or null when it is. */
export function blockedAddress(address: string): string | null {
  return address.includes(':') ? blockedV6(address) : blockedV4(address);
}

/** Why the text is not a public IPv4 address, or null when it is. */
export function blockedV4(address: string): string | null {
  return isIPv4(address) ? whyClosed(bitsOfV4(address), CLOSED_V4) : 'not an IPv4 address';
}

/** Why the text is not a public IPv6 address, or null when it is. One that carries an IPv4 address is judged by that. */
export function blockedV6(address: string): string | null {
  if (!isIPv6(address)) return 'not an IPv6 address';
  const bits = bitsOfV6(address);
  const carrier = CARRIERS_OF_V4.find((range) => isWithin(bits, range));
  if (!carrier) return whyClosed(bits, CLOSED_V6);
  const [, start] = carrier;
  return whyClosed(bits.slice(start, start + 32), CLOSED_V4);
}

function whyClosed(bits: string, closed: [Range, why: string][]): string | null {
  return closed.find(([range]) => isWithin(bits, range))?.[1] ?? null;
}

function isWithin(bits: string, [first, prefixLength]: Range): boolean {
  const firstBits = first.includes(':') ? bitsOfV6(first) : bitsOfV4(first);
  return bits.startsWith(firstBits.slice(0, prefixLength));
}

function bitsOfV4(address: string): string {
  return address
    .split('.')
    .map((octet) => Number(octet).toString(2).padStart(8, '0'))
    .join('');
}

function bitsOfV6(address: string): string {
  const withoutZone = address.replace(/%.*/, '');
  // The URL parser rewrites a dotted tail as two hexadecimal groups.
  const canonical = new URL(`http://[${withoutZone}]`).hostname.slice(1, -1);
  const [head = '', tail = ''] = canonical.split('::').map((groups) => bitsOfGroups(groups));
  return head + tail.padStart(128 - head.length, '0');
}

function bitsOfGroups(groups: string): string {
  return groups
    .split(':')
    .filter((group) => group !== '')
    .map((group) => Number.parseInt(group, 16).toString(2).padStart(16, '0'))
    .join('');
}
