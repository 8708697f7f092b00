import { InvalidArgumentError } from 'commander';

export function wholeNumber(text: string, least: number): number {
  if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} up.`);
}

export function amount(text: string): number {
  if (/^\d{1,15}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be an amount, such as 2.50.');
}
