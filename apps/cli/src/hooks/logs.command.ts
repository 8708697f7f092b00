import { Command, Option, SubCommand } from 'nest-commander';
import type { LogLineDto } from '../../../server/src/hooks/logs.dto.js';
import { CommandGroup, PagedCommand } from '../commands/base.js';
import { when } from '../terminal/layout.js';

interface Options {
  plugin?: string;
  level?: string;
  verbose?: boolean;
}

@SubCommand({
  name: 'extensions',
  aliases: ['plugins'],
  description: 'What hooks did and said, the latest last',
  options: { isDefault: true },
})
class ExtensionLines extends PagedCommand {
  async run(_arguments: string[], { plugin, level, verbose }: Options): Promise<void> {
    const lines = await this.newest<LogLineDto>('/api/logs/extensions', { plugin, level });
    const entries = lines.toReversed().map((line) => entryOf(line, verbose));
    this.output.result(lines, entries.join('\n') || 'Nothing is logged.');
  }

  @Option({ flags: '--plugin <name>', description: "Only this plugin's" })
  plugin(name: string): string {
    return name;
  }

  @Option({
    flags: '--level <level>',
    description: 'From this level up',
    choices: ['debug', 'info', 'warning', 'error'],
  })
  level(level: string): string {
    return level;
  }

  @Option({ flags: '--verbose', description: 'With the details of each line, such as a traceback' })
  verbose(): boolean {
    return true;
  }
}

@Command({ name: 'logs', description: 'Read the extension log', subCommands: [ExtensionLines] })
export class LogsCommand extends CommandGroup {}

/** All but the first line is indented, so that a plugin's text cannot pass for an entry of its own. */
function entryOf(
  { createdAt, level, plugin, hook, step, message, context }: LogLineDto,
  isVerbose = false,
): string {
  const source = `${plugin}${hook ? `.${hook}` : ''}${step === 'log' ? ' says' : ''}`;
  const details = Object.entries(isVerbose ? Object(context) : {}).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value.trimEnd() : JSON.stringify(value)}`,
  );
  const text = [`${when(createdAt)}  ${level.padEnd(7)}  ${source}: ${message}`, ...details].join('\n');
  return text.replaceAll('\n', '\n    ');
}
