import { constants } from 'node:fs';
import { chmod, copyFile, lstat, mkdir, readdir } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isId, Refusal } from '#libs/kernel';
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
    return this.copyFolder(from, to, (source) => !isPublished && isDotEntry(source), 1);
  }

  /** The same, less the paths that `leavesOut` picks. Gives those, from `from`. */
  async copyPackageWithout(
    from: string,
    to: string,
    leavesOut: (path: string) => boolean,
  ): Promise<string[]> {
    const left: string[] = [];
    const skips = (source: string): boolean => {
      const path = relative(from, source);
      if (!leavesOut(path)) return isDotEntry(source);
      left.push(path);
      return true;
    };
    await this.copyFolder(from, to, skips, 1);
    return left;
  }

  /** A plugin that was copied into the home by hand shares its folder with its installed versions. */
  private isInstalledVersion(path: string): boolean {
    return isId(basename(path)) && dirname(dirname(path)) === join(this.home, 'plugins');
  }

  private async copyFolder(
    from: string,
    to: string,
    skips: (source: string) => boolean,
    depth: number,
  ): Promise<void> {
    await mkdir(to, { recursive: true });
    const names = await readdir(from);
    const isPackage = depth === 1 || names.includes('package.json');
    for (const name of names) {
      const [source, target] = [join(from, name), join(to, name)];
      if ((name === 'node_modules' && isPackage) || skips(source)) continue;
      if (source === this.home || this.isInstalledVersion(source)) continue;
      const stats = await lstat(source);
      this.quota.addFile(depth, stats.isFile() ? stats.size : 0);
      if (stats.isDirectory()) {
        await this.copyFolder(source, target, skips, depth + 1);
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

function isDotEntry(path: string): boolean {
  return basename(path).startsWith('.');
}
