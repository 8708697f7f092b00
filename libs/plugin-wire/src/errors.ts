import * as sdk from '#libs/plugin-sdk';
import { isPlain } from './values.js';

const MAX_FIELDS = 32;
const MAX_FIELD_LENGTH = 16_000;

type Fields = Record<string, string | number | boolean>;

/** So that `instanceof BlockedError` holds on the far side. */
const SDK_ERRORS = new Map<string, Error>();
for (const [name, exported] of Object.entries<unknown>(sdk)) {
  if (typeof exported === 'function' && exported.prototype instanceof Error) {
    SDK_ERRORS.set(name, exported.prototype);
  }
}

/** The name, the message and the plain fields, such as `code`. The stack stays behind. */
export function fieldsOf(error: unknown): Fields {
  const given = isPlain(error) && 'message' in error ? error : { message: String(error) };
  const fields: Fields = {};
  for (const key of ['name', 'message', ...Object.keys(given).slice(0, MAX_FIELDS)]) {
    const value = given[key];
    if (key === 'stack') continue;
    if (typeof value === 'string') fields[key] = value.slice(0, MAX_FIELD_LENGTH);
    if (typeof value === 'number' || typeof value === 'boolean') fields[key] = value;
  }
  return fields;
}

export function errorOf(sent: unknown): Error {
  const { name = 'Error', message = '', ...rest } = fieldsOf(sent);
  const error = new Error(String(message));
  // A field must not hide a method, such as `toString`.
  const own = Object.entries(rest).filter(([key]) => !(key in error));
  Object.assign(error, Object.fromEntries(own), { name: String(name) });
  return Object.setPrototypeOf(error, SDK_ERRORS.get(error.name) ?? Error.prototype);
}
