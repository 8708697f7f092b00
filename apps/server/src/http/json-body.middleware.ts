import { json, type RequestHandler } from 'express';
import { messageOf, Refusal } from '#libs/kernel';

const MEBIBYTE = 1024 * 1024;

/** Express's JSON parser, with its faults as refusals that state the limit. */
export function jsonBody(mebibytes: number): RequestHandler {
  const parse = json({ limit: mebibytes * MEBIBYTE });
  return (request, response, next) => {
    parse(request, response, (error?: { type?: string }) => {
      if (!error) return next();
      if (error.type === 'entity.too.large') {
        return next(new Refusal('too-large', `The request is larger than the limit of ${mebibytes} MiB.`));
      }
      return next(new Refusal('invalid', `The request's body is not JSON: ${messageOf(error)}`));
    });
  };
}
