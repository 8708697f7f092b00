export type { SettingsDeclaration } from './declaration.js';
export { type SettingsChanges, SettingsEditor } from './settings-editor.service.js';
export type { SettingValues } from './settings-file.js';
export { SettingsViews } from './settings-views.service.js';
export { ToolSettingsModule } from './tool-settings.module.js';
export { ToolSettings } from './tool-settings.service.js';
