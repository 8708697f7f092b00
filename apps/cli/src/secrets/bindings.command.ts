import { isDeepStrictEqual } from 'node:util';
import { InvalidArgumentError } from 'commander';
import { Option, SubCommand } from 'nest-commander';
import type { SecretBindingDto, SecretDestinationDto, SecretDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { type Columns, table } from '../terminal/layout.js';
import { secretView } from './secret.view.js';

type Rule = SecretBindingDto['rule'];

const RULES: Rule[] = ['every-time', 'first-time', 'pre-approved'];

const COLUMNS: Columns<SecretDestinationDto> = {
  kind: ({ kind }) => kind,
  plugin: ({ plugin }) => plugin,
  'loosest rule': ({ maxRule }) => maxRule,
};

interface BindOptions {
  host?: string;
  header?: string;
  plugin?: string;
  target?: { json: unknown };
  rule?: Rule;
}

@SubCommand({ name: 'kinds', description: 'List the kinds of destination that a secret can be bound to' })
export class ListKinds extends ApiCommand {
  async run(): Promise<void> {
    const kinds = await this.api.get<SecretDestinationDto[]>('/api/secret-destinations');
    this.output.result(kinds, table(kinds, COLUMNS, 'There are no destinations.'));
  }
}

abstract class RebindCommand extends ApiCommand {
  protected async rebind(
    name: string,
    change: (bindings: SecretBindingDto[]) => SecretBindingDto[],
  ): Promise<void> {
    const { bindings } = await this.api.get<SecretDto>(route`/api/secrets/${name}`);
    const secret = await this.api.put<SecretDto>(route`/api/secrets/${name}/bindings`, {
      bindings: change(bindings),
    });
    this.output.result(secret, secretView(secret));
  }
}

@SubCommand({ name: 'bind', arguments: '<name> <kind>', description: 'Let a secret go to one more place' })
export class BindSecret extends RebindCommand {
  async run(
    [name, kind]: [string, string],
    { target, rule = 'first-time', ...parts }: BindOptions,
  ): Promise<void> {
    const hasParts = Object.keys(parts).length > 0;
    if (hasParts === (target !== undefined))
      this.command.error('give either --host and its companions, or --target');
    const binding = { kind, rule, target: target ? target.json : parts };
    const isSamePlace = (other: SecretBindingDto): boolean =>
      other.kind === kind && isDeepStrictEqual(other.target, binding.target);
    await this.rebind(name, (bindings) => [...bindings.filter((other) => !isSamePlace(other)), binding]);
  }

  @Option({ flags: '--host <name>', description: 'For the http kinds: the host, or *.domain' })
  host(name: string): string {
    return name;
  }

  @Option({ flags: '--header <name>', description: 'For http.header: the header (default: Authorization)' })
  header(name: string): string {
    return name;
  }

  @Option({ flags: '--plugin <name>', description: 'For the http kinds: the one plugin that may send it' })
  plugin(name: string): string {
    return name;
  }

  @Option({
    flags: '--target <json>',
    description: "For a plugin's own kind: the target, as its manual gives it",
  })
  target(text: string): BindOptions['target'] {
    try {
      return { json: JSON.parse(text) };
    } catch {
      throw new InvalidArgumentError(
        'It must be JSON, such as {"account":"work"} or "work" with its quotes.',
      );
    }
  }

  @Option({
    flags: '--rule <rule>',
    description: `When you are asked: ${RULES.join(', ')} (default: first-time)`,
  })
  rule(text: string): Rule {
    const rule = RULES.find((candidate) => candidate === text);
    if (!rule) throw new InvalidArgumentError(`It must be one of: ${RULES.join(', ')}.`);
    return rule;
  }
}

@SubCommand({
  name: 'unbind',
  arguments: '<name> <number>',
  description: 'Remove a binding, by the number that "secrets show" gives it',
})
export class UnbindSecret extends RebindCommand {
  async run([name, number]: [string, string]): Promise<void> {
    await this.rebind(name, (bindings) => {
      const kept = bindings.filter((_, index) => String(index + 1) !== number);
      if (kept.length < bindings.length) return kept;
      throw new Failure(
        'refused',
        `"${name}" has no binding number ${number}. List them with: steward secrets show`,
      );
    });
  }
}
