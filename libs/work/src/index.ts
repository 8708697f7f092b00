export { asToolFailure } from './as-tool-failure.js';
export {
  Colleagues,
  DELEGATE,
  DELEGATE_TURNS,
  type DelegationReport,
  isDispatcher,
  QUEUE_WORK,
} from './delegation/colleagues.service.js';
export { type GroupChanges, type GroupRequest } from './groups/group-input.js';
export { type GroupReport, GroupReports, type Member } from './groups/group-reports.service.js';
export { GroupTalk } from './groups/group-talk.service.js';
export { Groups } from './groups/groups.service.js';
export { HandOffs } from './hand-offs.service.js';
export { TurnFacts } from './turn-facts.service.js';
export { Board, type BoardCard, type BoardFilter } from './units/board.service.js';
export { type Closure, type Report, UNIT_STATES, type UnitState } from './units/work-unit.entity.js';
export { WorkModule } from './work.module.js';
