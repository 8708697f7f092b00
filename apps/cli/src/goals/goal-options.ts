import { InvalidArgumentError } from 'commander';
import { Option } from 'nest-commander';
import { ApiCommand } from '../commands/base.js';

export const NUMBER = /^-?\d{1,15}(\.\d+)?$/;

export function number(text: string): number {
  if (NUMBER.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 72.5.');
}

/** The order gives away commas between thousands, which would split 1,500 into two milestones. */
export function numbersInOrder(text: string): number[] {
  const numbers = text.split(',').filter(Boolean).map(number);
  const steps = new Set(numbers.slice(1).map((next, index) => Math.sign(next - numbers[index]!)));
  if (steps.size <= 1 && !/,0\d/.test(text)) return numbers;
  throw new InvalidArgumentError('Give them in order, with no commas within a number, such as 1000,2500.');
}

/** The options are named as the API's fields. */
export abstract class GoalTermsCommand extends ApiCommand {
  @Option({ flags: '--target <number>', description: 'The number to reach' })
  target(text: string): number {
    return number(text);
  }

  @Option({ flags: '--deadline <date>', description: 'On your clock, such as 2027-06-30' })
  deadline(date: string): string {
    return date;
  }

  @Option({ flags: '--cadence <cadence>', description: 'How often it is checked: daily or weekly' })
  cadence(cadence: string): string {
    return cadence;
  }

  @Option({ flags: '--milestones <numbers>', description: 'Numbers on the way, with commas between' })
  milestones(text: string): number[] {
    return numbersInOrder(text);
  }

  @Option({ flags: '--holder <agent>', description: 'The agent that speaks about it' })
  holder(id: string): string {
    return id;
  }
}
