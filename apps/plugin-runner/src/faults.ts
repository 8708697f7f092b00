import { pathToFileURL } from 'node:url';

/** Mistakes in a plugin's code, as opposed to errors that it meant to throw. */
const DEFECTS = ['TypeError', 'ReferenceError', 'RangeError', 'SyntaxError'];

/** What a plugin's author can do about its confinement, which depends on the format. */
export interface Advice {
  /** Completes "fetch needs". */
  forFetch: string;
  /** Completes "It can". */
  forDenial: string;
}

/** A stack does not cross the wire, so the place of the fault goes into the message. */
export function asLoadFault(error: unknown, advice: Advice): Promise<never> {
  if (!(error instanceof Error)) throw error;
  // The process starts in the plugin's package. A frame has a URL for an ES module, and a path for CommonJS.
  const [, afterRoot = ''] = (error.stack ?? '')
    .replaceAll(pathToFileURL('.').href, `${process.cwd()}/`)
    .split(`${process.cwd()}/`);
  const place = /^\/?([^\n:]+:\d+)/.exec(afterRoot)?.[1];
  // Node says where a module's syntax is wrong only as it dies of that.
  if (!place && error instanceof SyntaxError) {
    return new Promise(() =>
      setImmediate(() => {
        throw error;
      }),
    );
  }
  throw new Error(place ? `${explain(error, advice)} (at ${place})` : explain(error, advice));
}

/** The stack of a defect goes to the server's log, and not to a model. */
export function asCallFault(error: unknown, advice: Advice): never {
  if (!(error instanceof Error)) throw error;
  if (DEFECTS.includes(error.name)) process.stderr.write(`${error.stack}\n`);
  throw isDenial(error) ? new Error(explain(error, advice)) : error;
}

/** Node's own advice is about its flags, which nobody here can set. */
export function explain(error: Error, { forDenial }: Advice): string {
  if (!isDenial(error)) return error.message;
  const attempt = [error.permission, error.resource].filter(Boolean).join(' ');
  return `The plugin is confined, and was denied ${attempt}. It can ${forDenial}. For more, the owner has to install it with --trust.`;
}

function isDenial(error: Error): error is Error & { permission?: string; resource?: string } {
  return 'code' in error && error.code === 'ERR_ACCESS_DENIED';
}
