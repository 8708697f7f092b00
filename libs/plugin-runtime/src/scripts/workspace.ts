import { lstat, mkdir, mkdtemp, readdir, realpath, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isProcessAlive, type Json, removeFolder } from '#libs/kernel';

const PREFIX = 'steward-hook-';

/** The private folder of one run of a script. It can read `input`, and write `scratch`. */
export class Workspace implements AsyncDisposable {
  readonly input: string;
  readonly scratch: string;
  readonly socket: string;

  private constructor(private readonly root: string) {
    this.input = join(root, 'in');
    this.scratch = join(root, 'tmp');
    this.socket = join(this.input, 'host');
  }

  /** Not under the home, whose path may be too long for a socket's. */
  static async create(): Promise<Workspace> {
    const workspace = new Workspace(
      await mkdtemp(join(await realpath(tmpdir()), `${PREFIX}${process.pid}-`)),
    );
    await Promise.all([mkdir(workspace.input), mkdir(workspace.scratch)]);
    return workspace;
  }

  /** Deletes those that a server left behind when it died, since their settings may hold a password. */
  static async sweep(): Promise<void> {
    for (const name of await readdir(tmpdir())) {
      const pid = name.startsWith(PREFIX) && Number.parseInt(name.slice(PREFIX.length), 10);
      if (!pid || isProcessAlive(pid)) continue;
      const path = join(tmpdir(), name);
      const isOwn = (await lstat(path).catch(() => undefined))?.uid === process.getuid?.();
      if (isOwn) await removeFolder(path).catch(() => undefined);
    }
  }

  /** Gives `--<name>-json <path>` for each. */
  async flagsFor(files: Record<string, Json>): Promise<string[]> {
    const flags = Object.entries(files).map(async ([name, value]) => {
      const path = join(this.input, `${name}.json`);
      await writeFile(path, JSON.stringify(value));
      return [`--${name}-json`, path];
    });
    return (await Promise.all(flags)).flat();
  }

  /** `plugins/<name>` as the hook spec has it under its data root, for scripts that go there without the SDK. */
  async layOut(plugin: string, settings: Json, dataDir: string): Promise<string> {
    const folder = join(this.input, 'plugins', plugin);
    const path = join(folder, 'settings.json');
    await mkdir(folder, { recursive: true });
    await Promise.all([writeFile(path, JSON.stringify(settings)), symlink(dataDir, join(folder, 'data'))]);
    return path;
  }

  /** Never rejects, or a script that has run would be reported as one that was not started. */
  async [Symbol.asyncDispose](): Promise<void> {
    await removeFolder(this.root).catch(() => undefined);
  }
}
