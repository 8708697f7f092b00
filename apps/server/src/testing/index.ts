export {
  type CallResult,
  type Card,
  startTestHost,
  type TestHost,
  type TestHostOptions,
} from './test-host.js';
