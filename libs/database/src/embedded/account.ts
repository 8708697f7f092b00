import { execFile } from 'node:child_process';
import { chmod, chown, lchown, readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { SetupError } from '#libs/kernel';

export interface Account {
  uid: number;
  gid: number;
}

const GROUP_ENTERS = 0o010;
const OTHERS_ENTER = 0o001;

/** Postgres refuses to run as root, so root lends it an account. Anyone else runs it as themselves. */
export async function accountFor(dataFolder: string): Promise<Account | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const existing = await stat(dataFolder).catch(() => undefined);
  if (existing && existing.uid !== 0) return { uid: existing.uid, gid: existing.gid };
  const account = await lookUp('postgres').catch(() => lookUp('nobody'));
  // A home that root copied from elsewhere has lost its owners.
  if (existing) await handOver(dataFolder, account);
  return account;
}

export async function handOver(folder: string, account: Account | undefined): Promise<void> {
  if (!account) return;
  for (const entry of ['.', ...(await readdir(folder, { recursive: true }))]) {
    await lchown(join(folder, entry), account.uid, account.gid);
  }
}

/** Lets the account pass through the home without listing it. Folders above it are not ours to change. */
export async function admit(account: Account, home: string): Promise<void> {
  for (const parent of parentsOf(await realpath(home))) {
    if (await canEnter(account, parent)) continue;
    throw new SetupError(
      `Postgres will not run as root, and the user it runs as cannot enter ${parent}. ` +
        `Set STEWARD_HOME to a folder such as /var/lib/steward, or run: chmod o+x '${parent}'`,
    );
  }
  if (await canEnter(account, home)) return;
  await chown(home, -1, account.gid);
  await chmod(home, 0o700 | GROUP_ENTERS);
}

async function canEnter(account: Account, folder: string): Promise<boolean> {
  const { uid, gid, mode } = await stat(folder);
  return uid === account.uid || (mode & (gid === account.gid ? GROUP_ENTERS : OTHERS_ENTER)) !== 0;
}

function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...parentsOf(parent), parent];
}

async function lookUp(name: string): Promise<Account> {
  const id = async (flag: string): Promise<number> =>
    Number((await promisify(execFile)('id', [flag, name])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}
