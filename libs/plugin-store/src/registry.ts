import { checkPlatform } from 'npm-install-checks';
import ssri from 'ssri';
import { messageOf, Refusal } from '#libs/kernel';
import type { Quota } from './quota.js';

/** Someone is waiting, so a registry that is down is reported in seconds and not in npm's minutes. */
const FETCHING = {
  cache: undefined,
  preferOnline: true,
  timeout: 60_000,
  retry: { retries: 1, minTimeout: 250, maxTimeout: 250 },
};

export interface Release {
  name: string;
  version: string;
  publisher: string | null;
  runsHere: boolean;
  download(): Promise<Buffer>;
}

/** The registry does not have the package, or cannot be asked. What it does send is judged apart. */
export class Unavailable extends Refusal {}

/** The owner's npm registries. Only `name@range` is ever passed on: for a git or folder spec pacote runs scripts. */
export class Registry {
  private options?: Promise<object>;

  constructor(private readonly quota: Quota) {}

  async find(name: string, range: string, { fullMetadata = false } = {}): Promise<Release> {
    // Imported here, since most folders need nothing from a registry.
    const { default: pacote } = await import('pacote');
    const { npmSettings } = await import('./npm-settings.js');
    this.options ??= npmSettings().then((settings) => ({
      ...settings,
      ...FETCHING,
      packumentCache: new Map(),
    }));
    const options = await this.options;
    const manifest = await pacote
      .manifest(`${name}@${range}`, { ...options, fullMetadata })
      .catch((error) => {
        throw explain(`${name}@${range}`, error);
      });
    const { version, _resolved: resolved, _integrity: integrity, _npmUser: publisher } = manifest;
    return {
      name,
      version,
      publisher: typeof publisher?.name === 'string' ? publisher.name : null,
      runsHere: runsHere(manifest),
      download: async () => {
        const label = `${name}@${version}`;
        const archive = await this.download(label, resolved, options).catch((error) => {
          throw explain(label, error);
        });
        if (integrity && ssri.checkData(archive, integrity)) return archive;
        throw new Refusal('invalid', `The archive of ${label} is not the one whose hash the registry gave.`);
      },
    };
  }

  private async download(label: string, url: string, options: object): Promise<Buffer> {
    const { default: pacote } = await import('pacote');
    return new pacote.RemoteFetcher(url, options).tarballStream(async (stream) => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of stream) {
        size += chunk.length;
        this.quota.checkArchive(label, size);
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    });
  }
}

function runsHere(manifest: object): boolean {
  try {
    checkPlatform(manifest);
    return true;
  } catch {
    return false;
  }
}

function explain(label: string, error: NodeJS.ErrnoException): Refusal {
  if (error instanceof Refusal) return error;
  switch (error.code) {
    case 'E404':
    case 'ETARGET':
    case 'ENOVERSIONS':
      return new Unavailable('not-found', `The registry has no ${label}.`);
    case 'E401':
    case 'E403':
      return new Unavailable(
        'invalid',
        `The registry refused to give ${label}. Sign in with npm login, as the user who runs Steward.`,
      );
    default:
      return new Unavailable('invalid', `${label} could not be fetched: ${messageOf(error)}`);
  }
}
