import type { z } from 'zod';
import { clip } from '#libs/kernel';
import type { FrontMatter, Path } from './front-matter.js';

const MAX_UNKNOWN_KEYS = 50;

/** How one key is read, and what to tell an author who got it wrong. */
export interface Rule<T> {
  schema: z.ZodType<T>;
  /** Completes "It must be …". */
  must: string;
  example: string;
  /** A number or a boolean is then taken as it was typed, so that `1.10` needs no quotes. */
  isText?: boolean;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One mapping of a PLUGIN.md. A wrong value is noted and read as absent, so that one pass finds every fault. */
export class Section {
  private readonly asked = new Set<string>();

  constructor(
    private readonly front: FrontMatter,
    private readonly path: Path,
    private readonly values: Record<string, unknown>,
    /** As a sentence starts with it, such as "Hook 2". */
    readonly title: string,
  ) {}

  has(key: string): boolean {
    this.asked.add(key);
    return (this.values[key] ?? null) !== null;
  }

  optional<T>(key: string, { schema, must, example, isText }: Rule<T>): T | undefined {
    if (!this.has(key)) return undefined;
    const value = this.values[key];
    const typed = isText ? this.front.textAt([...this.path, key], value) : value;
    const { data, success } = schema.safeParse(typed);
    if (success) return data;
    const found = clip(JSON.stringify(value), 80);
    this.fault(key, `has ${found} as its ${key}, which must be ${must}.`, `Write it like ${key}: ${example}`);
    return undefined;
  }

  required<T>(key: string, rule: Rule<T>): T | undefined {
    if (!this.has(key)) this.fault(key, `has no ${key}.`, `Add a line like ${key}: ${rule.example}`);
    return this.optional(key, rule);
  }

  /** An empty one where the key is absent or wrong. */
  section(key: string, title: string, example: string): Section {
    const value = this.has(key) ? this.values[key] : {};
    if (!isMapping(value)) {
      this.fault(key, `has ${key} that are not a mapping.`, `Indent lines like ${example} under ${key}:`);
    }
    return new Section(this.front, [...this.path, key], isMapping(value) ? value : {}, title);
  }

  /** The mappings of a list. With `shorthand`, an item that is only text stands for that key. */
  items(key: string, list: { noun: string; limit: number; example: string; shorthand?: string }): Section[] {
    const { noun, limit, example, shorthand } = list;
    const fix = `Start each with a dash, as in - ${example}`;
    const given = this.has(key) ? this.values[key] : [];
    if (!Array.isArray(given)) {
      this.fault(key, `has ${key} that are not a list.`, fix);
      return [];
    }
    if (given.length > limit) {
      this.fault(key, `lists ${given.length} under ${key}.`, `Keep to ${limit} or fewer.`);
    }
    return given.slice(0, limit).flatMap((item: unknown, index) => {
      const [path, title] = [[...this.path, key, index], `${noun} ${index + 1}`];
      const values = shorthand && typeof item === 'string' ? { [shorthand]: item } : item;
      if (isMapping(values)) return new Section(this.front, path, values, title);
      this.front.fault(path, `${title} is not a mapping.`, fix);
      return [];
    });
  }

  isEmpty(key: string): boolean {
    const value = this.values[key] ?? [];
    return Array.isArray(value) && value.length === 0;
  }

  /** `problem` continues the title. */
  fault(key: string, problem: string, fix: string): void {
    this.front.fault([...this.path, key], `${this.title} ${problem}`, fix);
  }

  warn(key: string, warning: string): void {
    this.front.warn([...this.path, key], warning);
  }

  /** Notes the keys that nothing has asked for. */
  finish(): void {
    const unknown = Object.keys(this.values).filter((name) => !this.asked.has(name));
    for (const key of unknown.slice(0, MAX_UNKNOWN_KEYS)) {
      this.warn(key, `Steward does nothing with the key "${clip(key, 60)}".`);
    }
  }
}
