// Installs and builds a checkout, each only if it is out of date. Runs on Node 20, with no dependencies.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';

const BUILD_INPUTS = [
  'apps',
  'libs',
  'plugins',
  'migrations',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
];
const NOT_AN_INPUT = /^(node_modules|dist)$|^\.|\.(spec|d)\.ts$/;
const BUILD_STAMP = 'dist/.built-from';

// `npm install --global git+…` passes --global on to the install that it runs inside its temporary clone.
// That install fetches no build tools and only links the clone into the prefix. npm calls `prepare` from it,
// and again when it packs the clone; the second call undoes the link and does the work.
if (process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone')) {
  if (process.env._PACOTE_NO_PREPARE_) process.exit(0);
  unlinkClone();
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  // The first three outrank what the npm that called this script was told.
  const flags = ['--global=false', '--prefix=.', '--dry-run=false', '--include=dev', '--no-save'];
  npm('install', ...flags, '--ignore-scripts', '--no-audit', '--no-fund');
}

const sources = fingerprint();
if (!fs.existsSync(BUILD_STAMP) || fs.readFileSync(BUILD_STAMP, 'utf8') !== sources) {
  console.error('Building…');
  npm('run', 'build', '--global=false');
  fs.writeFileSync(BUILD_STAMP, sources);
}

function unlinkClone() {
  const link = join(process.env.npm_config_global_prefix, 'lib/node_modules', process.env.npm_package_name);
  if (!fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  fs.unlinkSync(link);
  fs.mkdirSync(link);
}

function isInstalled() {
  const receipt = fs.statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  const isCurrent = receipt && receipt.mtimeMs >= fs.statSync('package-lock.json').mtimeMs;
  return isCurrent && fs.existsSync('node_modules/.bin/nest');
}

function fingerprint() {
  const hash = createHash('sha256');
  for (const file of BUILD_INPUTS.flatMap(filesIn)) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex');
}

function filesIn(path) {
  if (fs.statSync(path).isFile()) return [path];
  return fs
    .readdirSync(path)
    .filter((name) => !NOT_AN_INPUT.test(name))
    .toSorted()
    .flatMap((name) => filesIn(join(path, name)));
}

/** Its output goes to standard error, which leaves standard output to `npm pack --json` and the like. */
function npm(...args) {
  const { status } = spawnSync('npm', [...args, '--loglevel=error'], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}
