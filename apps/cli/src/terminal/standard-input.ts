import { Failure } from '../failure.js';

const MAX_BYTES = 1024 * 1024;

/** All of standard input as text, without the byte-order mark and the last line break that files bring. */
export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Failure('refused', 'Standard input is longer than the limit of 1 MiB.');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks)).replace(/\r?\n$/, '');
}

/** An argument, or standard input where the argument is `-`. */
export function textOrInput(argument: string): Promise<string> {
  return argument === '-' ? readStandardInput() : Promise.resolve(argument);
}
