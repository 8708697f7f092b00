import { json, raw, type RequestHandler } from 'express';
import { messageOf, Refusal } from '#libs/kernel';

const MEBIBYTE = 1024 * 1024;

/** A request with no body reads as an empty object. */
export function jsonBody(mebibytes: number): RequestHandler {
  return withRefusals(json({ limit: mebibytes * MEBIBYTE }), mebibytes, 'is not JSON');
}

export function bytesBody(mebibytes: number): RequestHandler {
  return withRefusals(raw({ limit: mebibytes * MEBIBYTE, type: () => true }), mebibytes, 'could not be read');
}

/** Turns a parser's faults into refusals that state the limit. */
function withRefusals(parse: ReturnType<typeof json>, mebibytes: number, fault: string): RequestHandler {
  return (request, response, next) => {
    parse(request, response, (error?: { type?: string }) => {
      request.body ??= {};
      if (!error) return next();
      if (error.type === 'entity.too.large') {
        return next(new Refusal('too-large', `The request is larger than the limit of ${mebibytes} MiB.`));
      }
      return next(new Refusal('invalid', `The request's body ${fault}: ${messageOf(error)}`));
    });
  };
}
