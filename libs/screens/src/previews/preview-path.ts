/** One process of one plugin. */
export interface Preview {
  plugin: string;
  name: string;
}

export const PREVIEW_NAME = /^\w[\w.-]{0,63}$/;

const PATH = /^\/preview\/(?<plugin>[\w-]{1,64})\/(?<name>[^/?]+)(?<below>.*)$/;

export function prefixOf({ plugin, name }: Preview): string {
  return `/preview/${plugin}/${name}`;
}

/** `below` is the rest of the URL as it was sent, with its query. */
export function previewAt(url: string): (Preview & { below: string }) | undefined {
  const { plugin, name = '', below = '' } = PATH.exec(url)?.groups ?? {};
  return plugin && PREVIEW_NAME.test(name) ? { plugin, name, below } : undefined;
}
