export { GoalsModule } from './goals.module.js';
export { type Metric, Metrics } from './metrics.service.js';
