export { GoalChecks } from './goal-checks.service.js';
export { GoalCorrections } from './goal-corrections.service.js';
export { type GoalReport, GoalReports } from './goal-reports.service.js';
export type { GoalRequest } from './goal-request.js';
export { type Cadence, CADENCES } from './goal.entity.js';
export { GoalsModule } from './goals.module.js';
export { type GoalFilter, Goals } from './goals.service.js';
export { type Metric, type MetricFacts, Metrics } from './metrics.service.js';
export { GOAL_STATUSES } from './wording.js';
