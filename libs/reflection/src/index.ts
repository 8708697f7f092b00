export { CompanionTools, nudgeRequest } from './companion/companion-tools.service.js';
export {
  Companion,
  type CompanionState,
  HISTORY_DAYS,
  type PastNudge,
  type PastReading,
} from './companion/companion.service.js';
export { type Recollection, Recollections } from './recollections.service.js';
export { ReflectionHooks } from './reflection-hooks.service.js';
export { ReflectionModule } from './reflection.module.js';
