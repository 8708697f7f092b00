import { InvalidArgumentError } from 'commander';
import { Option } from 'nest-commander';
import type { PriceDto } from '../api/dtos.js';
import { ApiCommand } from '../commands/base.js';
import { amount } from '../commands/parsers.js';

export interface AccountOptions {
  url?: string;
  model?: string;
  price?: PriceDto;
}

/** The options that adding and changing an account share. No option takes a key: `ps` would show it. */
export abstract class AccountOptionsCommand extends ApiCommand {
  @Option({ flags: '--model <name>', description: 'The model of agents that name none' })
  model(name: string): string {
    return name;
  }

  @Option({ flags: '--url <url>', description: "The server's address, usually ending in /v1" })
  url(url: string): string {
    return url;
  }

  @Option({ flags: '--price <in,out>', description: 'Dollars per million input and output tokens' })
  price(pair: string): PriceDto {
    const [input, output, ...more] = pair.split(',');
    if (!input || !output || more.length > 0)
      throw new InvalidArgumentError('It must be two amounts, such as 0.8,4.');
    return { input: amount(input), output: amount(output) };
  }
}
