export * from './canvas/index.js';
export * from './home/index.js';
export * from './pages/index.js';
export { ScreenRegistryModule } from './screen-registry.module.js';
export { type PluginScreens, readFrom, ScreenRegistry } from './screen-registry.service.js';
export { PreviewsModule } from './previews/previews.module.js';
export { Previews } from './previews/previews.service.js';
