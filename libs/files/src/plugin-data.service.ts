import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Config, Refusal } from '#libs/kernel';
import { Assets } from './assets/assets.service.js';

@Injectable()
export class PluginData {
  constructor(
    private readonly assets: Assets,
    private readonly config: Config,
  ) {}

  /** Removes its folder and its assets. What it saved to the library is the owner's, and stays. */
  async purge(plugin: string): Promise<void> {
    const folder = this.config.path('plugin-data', plugin);
    if (basename(folder) !== plugin) throw new Refusal('invalid', `"${plugin}" is not a plugin's name.`);
    await this.assets.clear(plugin);
    await rm(folder, { recursive: true, force: true });
  }
}
