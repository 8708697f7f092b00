import type { PipeTransform } from '@nestjs/common';
import { clip, isId, Refusal } from '#libs/kernel';

/** An id that is no UUID names nothing, and must not reach Postgres as one. */
export function idOf(thing: string): PipeTransform<string, string> {
  return {
    transform: (id) => {
      if (!isId(id)) throw new Refusal('not-found', `There is no ${thing} ${clip(id, 80)}.`);
      return id.toLowerCase();
    },
  };
}
