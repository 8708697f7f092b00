import pg from 'pg';

/** The statements of a turn come first and often. Later ones, such as each length of an IN list, go unprepared. */
const MAX_STATEMENTS = 200;

/**
 * Prepares each statement that has parameters, which TypeORM never does. Most of Steward's are so small that
 * parsing and planning them takes longer than running them.
 */
export class PreparingClient extends pg.Client {
  private readonly names = new Map<string, string>();

  override query(...args: unknown[]): never {
    const [text, values] = args;
    const isPreparable = typeof text === 'string' && Array.isArray(values) && values.length > 0;
    const first = isPreparable ? { text, name: this.nameFor(text) } : text;
    // No one signature covers all of pg's overloads.
    const query = super.query.bind(this) as (...given: unknown[]) => never;
    return query(first, ...args.slice(1));
  }

  private nameFor(text: string): string | undefined {
    if (!this.names.has(text) && this.names.size < MAX_STATEMENTS)
      this.names.set(text, `s${this.names.size}`);
    return this.names.get(text);
  }
}
