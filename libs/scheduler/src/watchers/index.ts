export { WatchersModule } from './watchers.module.js';
