import { isUint8Array } from 'node:util/types';
import { Injectable } from '@nestjs/common';
import { assetInputProblem, AssetRefusal, type AssetsArea, isAssetKey } from '#libs/plugin-sdk';
import { Assets } from './assets.service.js';

const KEY_RULE =
  "An asset's key is 1 to 96 lowercase letters, digits, dots, underscores and hyphens, " +
  'with a letter or a digit at each end and no two dots in a row.';

@Injectable()
export class AssetsAreaProvider {
  constructor(private readonly assets: Assets) {}

  viewFor({ name }: { name: string }): AssetsArea {
    return {
      put: async (key, bytes, mime) => {
        if (!isAssetKey(key)) throw new AssetRefusal(KEY_RULE);
        if (!isUint8Array(bytes) || typeof mime !== 'string') {
          throw new AssetRefusal('assets.put takes a key, a Buffer and a MIME type.');
        }
        const problem = assetInputProblem(bytes, mime);
        if (problem) throw new AssetRefusal(problem);
        return this.assets.put(name, key, Buffer.from(bytes));
      },
      delete: async (key) => isAssetKey(key) && this.assets.delete(name, key),
      list: () => this.assets.list(name),
    };
  }
}
