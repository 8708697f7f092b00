import { messageOf } from './errors.js';

/** One line of `steward doctor`. The command and the server both make them. */
export interface Check {
  name: string;
  /** `warn` needs the owner's attention, but does not keep Steward from serving. */
  status: 'ok' | 'warn' | 'fail';
  detail: string;
  fix: string | null;
}

export function passed(name: string, detail: string): Check {
  return { name, status: 'ok', detail, fix: null };
}

export function warned(name: string, detail: string, fix: string): Check {
  return { name, status: 'warn', detail, fix };
}

export function failed(name: string, detail: string, fix: string): Check {
  return { name, status: 'fail', detail, fix };
}

/** A set-up error gives its cause first, and its fix in the last sentence. */
export function failedWith(name: string, error: unknown): Check {
  const message = messageOf(error);
  const [, cause = message, fix = 'Correct this, and run steward doctor again.'] =
    /^(.*\.) ([A-Z].*)$/s.exec(message) ?? [];
  return failed(name, cause, fix);
}
