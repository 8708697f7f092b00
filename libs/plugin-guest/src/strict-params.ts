import * as z from 'zod';
import type { Parser } from '#libs/plugin-sdk';

/** Strict even when none is declared, so a metric or a query is never handed a field that it did not ask for. */
export function paramsOf({ params = z.object({}) }: { params?: Parser }): Parser {
  return (params as Parser & { strict(): Parser }).strict();
}
