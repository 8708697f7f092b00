import { Injectable } from '@nestjs/common';
import { type Json, mapStrings } from './json.js';

/** A shorter value, such as the key `none` given to a local server, would match ordinary words. */
const MIN_SECRET_LENGTH = 8;

export interface ScrubStream {
  /** What may be shown now. Text that could be the start of a secret is held back. */
  push(chunk: string): string;
  flush(): string;
}

/** Replaces every secret that this process knows with `‹secret:NAME›`. */
@Injectable()
export class Scrubber {
  private readonly names = new Map<string, string>();
  private pattern: RegExp | undefined;

  /** A value stays known after its secret is deleted, since it may still be valid elsewhere. */
  add(name: string, value: string): void {
    if (value.length < MIN_SECRET_LENGTH) return;
    for (const spelling of spellingsOf(value)) this.names.set(spelling, name);
    const longestFirst = [...this.names.keys()].toSorted((a, b) => b.length - a.length);
    this.pattern = new RegExp(longestFirst.map((spelling) => RegExp.escape(spelling)).join('|'), 'g');
  }

  text(text: string): string {
    if (!this.pattern) return text;
    return text.replace(this.pattern, (found) => `‹secret:${this.names.get(found)}›`);
  }

  json(value: Json): Json {
    return mapStrings(value, (text) => this.text(text));
  }

  /** For text that arrives in pieces, where a secret can straddle two. */
  stream(): ScrubStream {
    let held = '';
    return {
      push: (chunk) => {
        const text = this.text(held + chunk);
        const safeLength = this.startOfPartialSecret(text);
        held = text.slice(safeLength);
        return text.slice(0, safeLength);
      },
      flush: () => {
        const rest = held;
        held = '';
        return rest;
      },
    };
  }

  private startOfPartialSecret(text: string): number {
    let earliest = text.length;
    for (const secret of this.names.keys()) {
      for (let start = Math.max(0, text.length - secret.length + 1); start < earliest; start++) {
        if (secret.startsWith(text.slice(start))) earliest = start;
      }
    }
    return earliest;
  }
}

function spellingsOf(value: string): string[] {
  const inJson = JSON.stringify(value).slice(1, -1);
  const inBase64 = Buffer.from(value).toString('base64').replace(/=+$/, '');
  return [value, inJson, encodeURIComponent(value.toWellFormed()), inBase64];
}
