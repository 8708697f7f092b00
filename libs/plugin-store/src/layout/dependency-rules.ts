import semver from 'semver';
import { z } from 'zod';
import { VERSION } from '#libs/kernel';
import type { Fault } from '#libs/plugin-guest';
import type { PackageJson } from '../package-json.js';
import { COLLEGIUM_SDK, STEWARD_PACKAGE } from '../spellings.js';

const file = 'package.json';
const UNCHECKED = /^(workspace|catalog):/;

const { major, minor, patch } = z.core.version;

/** The version of each package that Steward provides. Every range of Collegium's 0.0.1 betas admits 0.0.1. */
const CARRIED = new Map([
  [STEWARD_PACKAGE, VERSION],
  [COLLEGIUM_SDK, '0.0.1'],
  ['zod', `${major}.${minor}.${patch}`],
]);

/** The ranges asked of what Steward provides. Steward is on no registry, so npm is content only if it is a peer. */
export function rangesOf({ dependencies, peerDependencies }: PackageJson): Record<string, string> {
  const peer = Object.entries(peerDependencies).filter(([name]) => name === STEWARD_PACKAGE);
  return Object.fromEntries([...peer, ...Object.entries(dependencies)].filter(([name]) => CARRIED.has(name)));
}

export function dependencyFaults(json: PackageJson): Fault[] {
  const ranges = rangesOf(json);
  const faults: Fault[] = Object.keys(json.dependencies)
    .filter((name) => !CARRIED.has(name))
    .map((name) => ({
      file,
      problem: `It depends on ${name}. A layout plugin may depend only on its SDK and zod.`,
      fix: 'Move it to devDependencies if it is tooling, or copy the code that you need into src/.',
    }));
  if (!(STEWARD_PACKAGE in ranges || COLLEGIUM_SDK in ranges)) {
    faults.push({
      file,
      problem: 'It does not say which SDK it was written for.',
      fix: `Add "${STEWARD_PACKAGE}": ">=${VERSION}" to peerDependencies, or "${COLLEGIUM_SDK}": "^0.0.1-beta.30" to dependencies.`,
    });
  }
  if (!('zod' in ranges)) {
    faults.push({
      file,
      problem: 'It does not say which zod it was written for.',
      fix: `Add "zod": "^${CARRIED.get('zod')}" to dependencies.`,
    });
  }
  return [...faults, ...rangeFaults(ranges)];
}

/** Asked again at each start, since an upgrade of Steward changes what it carries. */
export function rangeFaults(ranges: Record<string, string>): Fault[] {
  return [...CARRIED].flatMap(([name, version]) => {
    const range = ranges[name];
    if (range === undefined || UNCHECKED.test(range) || semver.satisfies(version, range)) return [];
    return {
      file,
      problem: `It asks for ${name} ${range}, and Steward carries ${version}.`,
      fix: `Give a range that admits ${version}, such as "^${version}".`,
    };
  });
}
