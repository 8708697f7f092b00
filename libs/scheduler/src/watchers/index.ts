export { AlertActions, type Step } from './alerts/alert-actions.service.js';
export type { Alert, AlertMember } from './alerts/alert.js';
export {
  type AlertBoard,
  type FindingReport,
  Findings,
  type FindingView,
  MAX_LISTED_FINDINGS,
} from './alerts/findings.service.js';
export type { Offer as AlertOffer, Target as AlertTarget } from './alerts/offers.js';
export { Hush } from './findings/hush.service.js';
export type { SavedNotes } from './findings/notes.service.js';
export { Waker } from './findings/waker.service.js';
export { periodInWords } from './ledger/periods.js';
export { WatchKeeper } from './ledger/watch-keeper.service.js';
export { WatcherRunner } from './ledger/watcher-runner.service.js';
export { ScheduleAreaModule } from './schedule-area.module.js';
export { ScheduleAreaProvider } from './schedule.area.js';
export { WatcherBoard, type WatcherReport } from './watcher-board.service.js';
export type { WatcherSet } from './watcher.js';
export { WatchersModule } from './watchers.module.js';
export { Watchers } from './watchers.service.js';
