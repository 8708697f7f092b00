// A server whose clock is set through a file, and whose one tool writes each mail to a file.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const built = (path) => import(new URL(`../../../dist/${path}/src/index.js`, import.meta.url).href);
const { startServer } = await built('apps/server');
const { Clock, loadConfig } = await built('libs/kernel');
const { inProcessPlugin } = await built('libs/plugin-runtime');

class FileClock extends Clock {
  now() {
    return new Date(Date.now() + Number(readFileSync(process.env.CLOCK_AHEAD_FILE, 'utf8')));
  }
}

const send = {
  name: 'mail.send',
  description: 'Sends a mail.',
  tier: 'gated',
  inputSchema: { type: 'object' },
  async execute(args, { steward }) {
    appendFileSync(join(steward.dir.path, 'sent'), `${JSON.stringify(args)}\n`);
    return 'Sent.';
  },
};

const plugins = [inProcessPlugin({ name: 'mail', version: '1.0.0', tools: [send] })];
const { url } = await startServer({ config: loadConfig(), clock: new FileClock(), plugins });
process.on('disconnect', () => process.exit(1));
process.stdout.write(`The night server is running at ${url}\n`);
