import { Refusal } from '#libs/kernel';

const MEBIBYTE = 2 ** 20;

export const LIMITS = {
  archiveBytes: 100 * MEBIBYTE,
  bytes: 1_024 * MEBIBYTE,
  files: 50_000,
  packages: 1_000,
  depth: 64,
};

/** What one stage may take in all, its dependencies included. Each thing is counted before it is written. */
export class Quota {
  private bytes = 0;
  private files = 0;
  private packages = 0;
  private lookups = 0;

  constructor(private readonly limits = LIMITS) {}

  checkArchive(label: string, bytes: number): void {
    if (bytes <= this.limits.archiveBytes) return;
    throw tooLarge(`The archive of ${label} is larger than ${this.limits.archiveBytes / MEBIBYTE} MiB.`);
  }

  addFile(depth: number, bytes: number): void {
    this.files++;
    this.bytes += bytes;
    if (depth > this.limits.depth) {
      throw tooLarge(`The plugin has folders nested more than ${this.limits.depth} deep.`);
    }
    if (this.files > this.limits.files) {
      throw tooLarge(`The plugin and its dependencies have more than ${this.limits.files} files.`);
    }
    if (this.bytes > this.limits.bytes) {
      throw tooLarge(`The plugin and its dependencies take more than ${this.limits.bytes / MEBIBYTE} MiB.`);
    }
  }

  /** A registry is also asked about packages that are never placed, such as those for other systems. */
  addLookup(): void {
    if (++this.lookups <= 2 * this.limits.packages) return;
    throw tooLarge(`The plugin asks for more than ${2 * this.limits.packages} packages.`);
  }

  addPackage(): void {
    if (++this.packages <= this.limits.packages) return;
    throw tooLarge(`The plugin has more than ${this.limits.packages} dependencies.`);
  }
}

function tooLarge(message: string): Refusal {
  return new Refusal('too-large', message);
}
