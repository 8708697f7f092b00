import { constants } from 'node:fs';
import { chmod, copyFile, lstat, mkdir, readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { Refusal } from '#libs/kernel';
import { plainMode } from './files.js';
import type { Quota } from './quota.js';

/** Copies packages that are on this machine. */
export class Snapshot {
  /** `home` is left out, since someone who tries a plugin may keep one inside its folder. */
  constructor(
    private readonly quota: Quota,
    private readonly home: string,
  ) {}

  /** Without its dependencies. A working copy also loses its dot-entries, such as `.env` and `.git`. */
  copyPackage(from: string, to: string): Promise<void> {
    const isPublished = from.split(sep).includes('node_modules');
    return this.copyFolder(from, to, isPublished, 1);
  }

  private async copyFolder(from: string, to: string, keepsDots: boolean, depth: number): Promise<void> {
    await mkdir(to, { recursive: true });
    const names = await readdir(from);
    const isPackage = depth === 1 || names.includes('package.json');
    for (const name of names) {
      const [source, target] = [join(from, name), join(to, name)];
      if ((name === 'node_modules' && isPackage) || (name.startsWith('.') && !keepsDots)) continue;
      if (source === this.home) continue;
      const stats = await lstat(source);
      this.quota.addFile(depth, stats.isFile() ? stats.size : 0);
      if (stats.isDirectory()) {
        await this.copyFolder(source, target, keepsDots, depth + 1);
      } else if (stats.isFile()) {
        await copyFile(source, target, constants.COPYFILE_FICLONE);
        const mode = plainMode(stats.mode);
        if (mode !== (stats.mode & 0o7777)) await chmod(target, mode);
      } else {
        const kind = stats.isSymbolicLink() ? 'a link' : 'a special file';
        throw new Refusal('invalid', `${source} is ${kind}. A plugin may hold only files and folders.`);
      }
    }
  }
}
