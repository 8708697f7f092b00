import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import pLimit from 'p-limit';
import { Not, Repository } from 'typeorm';
import { clip, Clock, Refusal } from '#libs/kernel';
import {
  ASSET_QUOTA_BYTES,
  ASSET_SIZES,
  assetPath,
  AssetRefusal,
  type AssetSize,
  type PluginAsset,
} from '#libs/plugin-sdk';
import { Asset } from './asset.entity.js';
import { redraw } from './redraw.js';

@Injectable()
export class Assets {
  /** One picture is unpacked at a time, which bounds the memory and keeps the count of a quota true. */
  private readonly inTurn = pLimit(1);

  constructor(
    @InjectRepository(Asset) private readonly assets: Repository<Asset>,
    private readonly clock: Clock,
  ) {}

  put(plugin: string, key: string, given: Buffer): Promise<PluginAsset> {
    return this.inTurn(async () => {
      const { small, large } = await redraw(given);
      const asset = {
        plugin,
        key,
        small,
        large,
        bytes: small.length + large.length,
        updatedAt: this.clock.now(),
      };
      const others = (await this.assets.sum('bytes', { plugin, key: Not(key) })) ?? 0;
      if (others + asset.bytes > ASSET_QUOTA_BYTES) {
        const quota = `${ASSET_QUOTA_BYTES / 1024 / 1024} MB`;
        throw new AssetRefusal(`${plugin} has filled its ${quota} for images. Delete some first.`);
      }
      await this.assets.upsert(asset, ['plugin', 'key']);
      return listingOf(asset);
    });
  }

  async list(plugin: string): Promise<PluginAsset[]> {
    const assets = await this.assets.find({ where: { plugin }, order: { key: 'ASC' } });
    return assets.map(listingOf);
  }

  async picture(plugin: string, key: string, size: AssetSize): Promise<Buffer> {
    const column = size === ASSET_SIZES[0] ? 'small' : 'large';
    const asset =
      assetPath(plugin, key) &&
      (await this.assets.findOne({
        where: { plugin, key },
        select: { plugin: true, key: true, [column]: true },
      }));
    if (!asset) throw new Refusal('not-found', `There is no image ${clip(`${plugin}/${key}`, 200)}.`);
    return asset[column];
  }

  async delete(plugin: string, key: string): Promise<boolean> {
    const { affected } = await this.assets.delete({ plugin, key });
    return affected === 1;
  }

  async clear(plugin: string): Promise<void> {
    await this.assets.delete({ plugin });
  }
}

function listingOf({ key, bytes, updatedAt }: Asset): PluginAsset {
  return { key, bytes, updatedAt: updatedAt.toISOString() };
}
