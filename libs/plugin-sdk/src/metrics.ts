import type { Parser } from './contributions.js';
import type { ToolContext } from './tool.js';

/** How a metric's numbers are written. */
export type MetricUnit = 'number' | 'currency' | 'percent' | 'count' | 'minutes';

/** Which way is better. */
export type MetricDirection = 'down' | 'up';

/** A metric's value at one time. */
export interface MetricReading {
  value: number;
  /** An ISO 4217 code, for the unit `currency`. */
  currency?: string;
  asOf: Date;
  note?: string;
}

/** A number that a goal can watch. */
export interface MetricDefinition<Params = unknown> {
  /** `<plugin>.<name>`, in lower case. */
  id: string;
  /** A sentence that an agent reads before naming it in a goal. */
  description: string;
  unit: MetricUnit;
  direction: MetricDirection;
  /** An object schema of zod 3 or 4, which is made strict. Without it the only parameters are `{}`. */
  params?: Parser<Params>;
  /** Runs read-only, as the goal's holder. Null means that it cannot be measured now, and a throw says why. */
  measure(params: Params, ctx: ToolContext): Promise<MetricReading | null>;
}
