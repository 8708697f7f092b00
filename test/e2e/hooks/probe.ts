import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestServer } from '../../harness/index.js';

/** A cron hook that runs whatever `probe` leaves in its folder. */
export const PROBE = {
  type: 'cron',
  schedule: '0 4 1 1 *',
  code: `
def attempt(work):
    try:
        return work()
    except PluginAPIError as error:
        return [error.status, json.loads(error.body)['message']]
    except BaseException as error:
        return type(error).__name__ + (f' {error.code}' if hasattr(error, 'code') else '')
result = None
exec((data_dir() / 'job.py').read_text())
(data_dir() / 'result.json').write_text(json.dumps(result))
`,
};

/** Runs the code in the plugin's cron hook. Gives what it assigned to `result`, or throws why the hook failed. */
export async function probe({ api, home }: Pick<TestServer, 'api' | 'home'>, plugin: string, code: string) {
  const folder = join(home, 'plugin-data', plugin);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'job.py'), code);
  const { body } = await api.post(`/api/watchers/${plugin}.cron/run`).expect(200);
  if (!body.ok) throw new Error(body.error);
  return JSON.parse(await readFile(join(folder, 'result.json'), 'utf8'));
}
