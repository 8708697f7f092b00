import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Config, Refusal, removeFolder } from '#libs/kernel';
import { Assets } from './assets/assets.service.js';
import { StoredFile } from './stored-file.entity.js';

@Injectable()
export class PluginData {
  constructor(
    @InjectRepository(StoredFile) private readonly files: Repository<StoredFile>,
    private readonly assets: Assets,
    private readonly config: Config,
  ) {}

  /** Removes its folder and its assets. What it saved to the library stays, out of reach of a later plugin of that name. */
  async purge(plugin: string): Promise<void> {
    const folder = this.config.path('plugin-data', plugin);
    if (basename(folder) !== plugin) throw new Refusal('invalid', `"${plugin}" is not a plugin's name.`);
    await this.files.update({ plugin }, { plugin: null });
    await this.assets.clear(plugin);
    await removeFolder(folder);
  }
}
