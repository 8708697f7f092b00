import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { decodeText } from '../files.js';
import { Quota } from '../quota.js';

export interface Child {
  name: string;
  path: string;
  isFolder: boolean;
}

/** A plugin's own files, listed once. Only what is on the list is ever read, and no link is on it. */
export class Tree {
  private readonly files = new Set<string>();
  private readonly folders = new Map<string, Child[]>();

  private constructor(private readonly root: string) {}

  static async of(root: string): Promise<Tree> {
    const tree = new Tree(root);
    await tree.walk('.', 1, new Quota());
    return tree;
  }

  get paths(): string[] {
    return [...this.files];
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  /** In the order of their names. */
  childrenOf(folder: string): Child[] {
    return this.folders.get(folder) ?? [];
  }

  async sizeOf(path: string): Promise<number> {
    return (await stat(this.locate(path))).size;
  }

  async read(path: string): Promise<string> {
    return decodeText(await readFile(this.locate(path)));
  }

  private locate(path: string): string {
    if (!this.has(path)) throw new Error(`${path} is not one of the plugin's files.`);
    return join(this.root, path);
  }

  private async walk(folder: string, depth: number, quota: Quota): Promise<void> {
    const entries = await readdir(join(this.root, folder), { withFileTypes: true });
    const children = entries
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .filter((entry) => entry.isFile() || entry.isDirectory())
      .map((entry) => ({
        name: entry.name,
        path: posix.join(folder, entry.name),
        isFolder: entry.isDirectory(),
      }))
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
    this.folders.set(folder, children);
    for (const { path, isFolder } of children) {
      quota.addFile(depth, 0);
      if (isFolder) await this.walk(path, depth + 1, quota);
      else this.files.add(path);
    }
  }
}
