export {
  type CallResult,
  type Card,
  startTestHost,
  type TestHost,
  type TestHostOptions,
} from './test-host.js';
export type { TestFinding, TestWork } from './test-work.js';
export type { TestScreens } from './test-screens.js';
