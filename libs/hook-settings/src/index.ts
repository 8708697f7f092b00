export { HookSettingsModule } from './hook-settings.module.js';
export { HookSettings, type SettingView } from './hook-settings.service.js';
export { valueSchemaOf } from './values.js';
