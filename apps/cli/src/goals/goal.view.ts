import type { GoalCheckDto, GoalDto, MetricDto } from '../../../server/src/goals/goals.dto.js';
import { type Columns, fields, paragraphs, when } from '../terminal/layout.js';

export const GOAL_COLUMNS: Columns<GoalDto> = {
  id: ({ id }) => id,
  status: ({ status }) => status,
  latest: ({ valueText }) => valueText,
  target: ({ targetText }) => targetText,
  deadline: ({ deadline }) => when(deadline),
  title: ({ title }) => title,
};

export const CHECK_COLUMNS: Columns<GoalCheckDto> = {
  when: ({ checkedAt }) => when(checkedAt),
  value: ({ value }) => value ?? 'not measured',
  note: ({ note }) => note,
};

export const METRIC_COLUMNS: Columns<MetricDto> = {
  metric: ({ id }) => id,
  unit: ({ unit }) => unit,
  better: ({ direction }) => direction,
  parameters: ({ paramsSchema }) => Object.keys(paramsSchema.properties ?? {}).join(', '),
  description: ({ description }) => description,
};

export function goalView(goal: GoalDto): string {
  const { id, title, standing, status, note, holder, metric, params, cadence, milestones, nextCheckAt } =
    goal;
  const details = fields({
    Id: id,
    Status: status,
    Note: note,
    Holder: holder,
    Numbers: `${cadence}, from ${metric ?? 'you'}`,
    Parameters: Object.keys(params).length > 0 ? JSON.stringify(params) : null,
    Milestones: milestones.map(({ text, isPassed }) => (isPassed ? `${text} (passed)` : text)).join(', '),
    'Next check': nextCheckAt && when(nextCheckAt),
  });
  return paragraphs(title, standing, details);
}
