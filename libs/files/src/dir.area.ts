import { mkdirSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { Config } from '#libs/kernel';
import type { DirArea } from '#libs/plugin-sdk';

@Injectable()
export class DirAreaProvider {
  constructor(private readonly config: Config) {}

  viewFor(plugin: string): DirArea {
    const path = this.config.path('plugin-data', plugin);
    return {
      get path() {
        mkdirSync(path, { recursive: true, mode: 0o700 });
        return path;
      },
    };
  }
}
