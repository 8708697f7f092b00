import { Injectable } from '@nestjs/common';
import semver from 'semver';
import { Refusal } from '#libs/kernel';
import { LivePlugins } from '#libs/plugin-host';
import { type Listing, RemoteCatalogue, shippedPlugins } from '#libs/plugin-store';

export interface Installable extends Listing {
  standing: 'new' | 'installed' | 'update';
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
    private readonly remote: RemoteCatalogue,
  ) {}

  async shipped(): Promise<Installable[]> {
    return this.withStanding(await shippedPlugins());
  }

  async catalogue(): Promise<CatalogueView> {
    const url = await this.remote.url();
    try {
      return { url, problem: null, plugins: url ? this.withStanding(await this.remote.listingsAt(url)) : [] };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { url, problem: error.message, plugins: [] };
    }
  }

  private withStanding(listings: Listing[]): Installable[] {
    const installed = new Map(this.live.list().map(({ name, version }) => [name, version]));
    return listings.map(({ name, version, description, author, spec }) => {
      const standing = standingOf(installed.get(name), version);
      return { name, version, description, author, spec, standing };
    });
  }
}

function standingOf(installed: string | undefined, offered: string | null): Installable['standing'] {
  if (installed === undefined) return 'new';
  const [had, latest] = [semver.valid(installed), semver.valid(offered)];
  return had && latest && semver.gt(latest, had) ? 'update' : 'installed';
}
