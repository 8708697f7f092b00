declare module '@npmcli/config' {
  export default class Config {
    constructor(options: object);
    readonly flat: Record<string, unknown>;
    load(): Promise<void>;
  }
}

declare module '@npmcli/config/lib/definitions/index.js' {
  const settings: { definitions: object; shorthands: object; flatten: object };
  export default settings;
}

declare module 'npm-install-checks' {
  /** Throws unless the package's `os`, `cpu` and `libc` fit this machine. */
  export function checkPlatform(manifest: object): void;
}

declare module 'pacote' {
  interface Manifest {
    version: string;
    _resolved: string;
    _integrity?: string;
    _npmUser?: { name?: unknown };
  }

  class RemoteFetcher {
    constructor(url: string, options: object);
    tarballStream<T>(read: (stream: AsyncIterable<Buffer>) => Promise<T>): Promise<T>;
  }

  const pacote: {
    manifest(spec: string, options: object): Promise<Manifest>;
    RemoteFetcher: typeof RemoteFetcher;
  };
  export default pacote;
}
