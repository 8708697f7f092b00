import { Injectable } from '@nestjs/common';
import type { MetricDirection, MetricUnit } from '#libs/plugin-sdk';

export interface MetricFacts {
  id: string;
  description: string;
  unit: MetricUnit;
  direction: MetricDirection;
  paramsSchema: Record<string, unknown>;
}

/** A number that a plugin can measure. What its functions answer is the plugin's word, so the host checks it. */
export interface Metric extends MetricFacts {
  /** The parameters as the metric's schema makes them. Throws what is wrong with them. */
  parseParams(params: unknown): Promise<unknown>;
  measure(params: unknown, call: { agentId: string; signal: AbortSignal }): Promise<unknown>;
}

@Injectable()
export class Metrics {
  private readonly metrics = new Map<string, Metric>();

  /** Registers all of them or none. Returns the undo. */
  register(plugin: string, metrics: Metric[]): () => void {
    const foreign = metrics.find(({ id }) => !id.startsWith(`${plugin}.`) || this.metrics.has(id));
    if (foreign) throw new Error(`The metric ${foreign.id} is not free for the plugin ${plugin}.`);
    for (const metric of metrics) this.metrics.set(metric.id, metric);
    return () => {
      for (const { id } of metrics) this.metrics.delete(id);
    };
  }

  find(id: string): Metric | undefined {
    return this.metrics.get(id);
  }

  describe(): MetricFacts[] {
    return [...this.metrics.values()]
      .map(({ id, description, unit, direction, paramsSchema }) => ({
        id,
        description,
        unit,
        direction,
        paramsSchema,
      }))
      .toSorted((a, b) => (a.id < b.id ? -1 : 1));
  }
}
