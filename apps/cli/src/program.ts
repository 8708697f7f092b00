import { Injectable } from '@nestjs/common';
import { type Command, CommanderError } from 'commander';
import { InjectCommander } from 'nest-commander';
import { messageOf, VERSION } from '#libs/kernel';
import type { FaultyPlugin } from '#libs/plugin-store';
import { Failure } from './failure.js';
import { Output } from './terminal/output.js';

/** Runs one command line, and turns every way in which it can end into an output and an exit status. */
@Injectable()
export class Program {
  constructor(
    @InjectCommander() private readonly root: Command,
    private readonly output: Output,
  ) {}

  async run(args: string[]): Promise<void> {
    // Read ahead of the parser, whose own complaints must honour it.
    const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    this.output.isJson = flags.includes('--json');

    this.root
      .name('steward')
      .description("A self-hosted host for one person's AI agents.")
      .option('--json', 'Print one JSON value on standard output, and nothing else');
    // After the name of a command, --version is that command's own flag.
    const namesNoCommand = flags.every((flag) => flag.startsWith('-'));
    if (namesNoCommand) this.root.version(VERSION, '-V, --version', 'Print the version');
    this.configure(this.root);
    try {
      await this.root.parseAsync(args, { from: 'user' });
    } catch (error) {
      const hasShownHelp = error instanceof CommanderError && error.exitCode === 0;
      if (!hasShownHelp) this.output.fail(this.explain(error));
    }
  }

  /** nest-commander builds each command apart, so none inherits the settings of its parent. */
  private configure(command: Command): void {
    command
      .allowExcessArguments(command.commands.length > 0)
      .configureHelp({ showGlobalOptions: true })
      .configureOutput({
        writeOut: (text) => this.output.result({ text: text.trimEnd() }, text.trimEnd()),
        outputError: () => undefined,
      })
      .exitOverride((error) => {
        throw error.exitCode === 0 ? error : usageFailure(command, error);
      });
    for (const subcommand of command.commands) this.configure(subcommand);
  }

  private explain(error: unknown): Failure {
    if (error instanceof Failure) return error;
    // By name, since what a command loads on demand has its own copy of these classes.
    const { name, stack, faults }: Partial<Error & Pick<FaultyPlugin, 'faults'>> = Object(error);
    if (name === 'Refusal') return new Failure('refused', messageOf(error), faults);
    if (name === 'SetupError') return new Failure('set-up', messageOf(error));
    if (stack) this.output.note(stack);
    return new Failure('defect', `Steward hit an error of its own: ${messageOf(error)}`);
  }
}

function usageFailure(command: Command, { code, message }: CommanderError): Failure {
  const fault = code === 'commander.help' ? 'name one of these commands' : message.replace(/^error: /, '');
  const usage = command.createHelp().commandUsage(command);
  return new Failure('usage', `Wrong usage: ${fault}\nUsage: ${usage}`);
}
