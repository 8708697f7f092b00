import { basename } from 'node:path';
import { z } from 'zod';
import { describeIssues } from '#libs/kernel';
import { declaredHost, type Fault, MAX_HOSTS, SEGMENT, segmentOf, untrustedKind } from '#libs/plugin-guest';
import type { NetworkUse, UntrustedKind } from '#libs/plugin-sdk';
import type { PackageJson } from '../package-json.js';
import type { Source } from '../source.js';

const MAX_NAME_LENGTH = 60;
const PACKAGE_PREFIX = /^(@[^/]+\/)?((steward|collegium)-)?(plugin-)?/;

const stewardKey = z.strictObject({
  name: z.string().optional(),
  network: z.array(declaredHost).max(MAX_HOSTS).default([]),
  untrusted: untrustedKind.optional(),
});

interface Declarations {
  /** A valid one even when there are faults, so that the other rules can still be tried. */
  name: string;
  network: NetworkUse[];
  untrusted: UntrustedKind | undefined;
  faults: Fault[];
}

/** The plugin's name, and the optional `steward` key of its package.json. */
export function declarationsOf(json: PackageJson, source: Source): Declarations {
  const faults: Fault[] = [];
  const { data, error } = stewardKey.safeParse(json.steward ?? {});
  if (error) {
    faults.push({
      file: 'package.json',
      problem: `Its "steward" key is wrong: ${describeIssues(error)}.`,
      fix: 'Give it only "name", "untrusted", and "network": [{ "host": "api.example.com", "why": "…" }].',
    });
  }

  const given = data?.name ?? defaultName(json, source);
  const name = segmentOf(segmentOf(given).slice(0, MAX_NAME_LENGTH));
  if (given.length > MAX_NAME_LENGTH || !SEGMENT.test(given)) {
    const isFolders = data?.name === undefined && source.kind === 'directory';
    const setting = `"steward": { "name": "${name}" } in package.json`;
    faults.push({
      file: isFolders ? './' : 'package.json',
      problem: `"${given}" cannot name a plugin. A name is lower-case snake_case, of up to ${MAX_NAME_LENGTH} characters.`,
      fix: isFolders ? `Rename the folder to ${name}, or set ${setting}.` : `Set ${setting}.`,
    });
  }
  return { name, network: data?.network ?? [], untrusted: data?.untrusted, faults };
}

/** An archive's folder is always called `package`, and its owner cannot rename it. */
function defaultName({ name = '' }: PackageJson, source: Source): string {
  if (source.kind === 'directory' || source.kind === 'proposal') return basename(source.path);
  return name.replace(PACKAGE_PREFIX, '').replaceAll(/[.-]/g, '_');
}
