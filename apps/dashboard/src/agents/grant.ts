import picomatch from 'picomatch/posix';

export function covers(entry: string, tool: string): boolean {
  return picomatch.isMatch(tool, globOf(entry));
}

/** Whether the grant could match a tool of the plugin, installed now or later. */
export function canReach(grant: string[], plugin: string): boolean {
  return grant.map(globOf).some((glob) => {
    const [fixedStart = ''] = glob.split('*');
    return fixedStart.startsWith(`${plugin}.`) || (glob.includes('*') && plugin.startsWith(fixedStart));
  });
}

/** `lists::add` is `lists.add`, and a bare `lists` is `lists.*`. */
function globOf(entry: string): string {
  const glob = entry.replace(/\?$/, '').replace('::', '.');
  return /[.*]/.test(glob) ? glob : `${glob}.*`;
}
