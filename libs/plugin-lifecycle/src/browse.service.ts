import { Injectable } from '@nestjs/common';
import semver from 'semver';
import { Refusal } from '#libs/kernel';
import { LivePlugins } from '#libs/plugin-host';
import {
  type Listing,
  type PackageFacts,
  PluginRecords,
  RemoteCatalogue,
  shippedPlugins,
} from '#libs/plugin-store';

export interface Installable extends Listing {
  standing: 'new' | 'installed' | 'update' | 'taken';
}

export interface CatalogueView {
  url: string | null;
  /** Why it could not be read. */
  problem: string | null;
  plugins: Installable[];
}

/** What the owner could install, beside what they have. Installing it takes the usual card and approval. */
@Injectable()
export class Browse {
  constructor(
    private readonly live: LivePlugins,
    private readonly records: PluginRecords,
    private readonly remote: RemoteCatalogue,
  ) {}

  async shipped(): Promise<Installable[]> {
    return this.withStanding(await shippedPlugins());
  }

  async catalogue(): Promise<CatalogueView> {
    const url = await this.remote.url();
    try {
      const listings = url ? await this.remote.listingsAt(url) : [];
      return { url, problem: null, plugins: await this.withStanding(listings) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { url, problem: error.message, plugins: [] };
    }
  }

  private async withStanding(listings: Listing[]): Promise<Installable[]> {
    const { records } = await this.records.read();
    const names = new Set(this.live.list().map(({ name }) => name));
    return listings.map((listing) => {
      const { name, packageName, version, description, author, spec } = listing;
      const standing = names.has(name) ? standingOf(listing, records.get(name)?.package) : 'new';
      return { name, packageName, version, description, author, spec, standing };
    });
  }
}

/** A catalogue can give any package any name, so only the same package counts as an update. */
function standingOf(offered: Listing, installed: PackageFacts | undefined): Installable['standing'] {
  if (installed?.packageName !== offered.packageName) return 'taken';
  const [had, latest] = [semver.valid(installed.version), semver.valid(offered.version)];
  return had && latest && semver.gt(latest, had) ? 'update' : 'installed';
}
