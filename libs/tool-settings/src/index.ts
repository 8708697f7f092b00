export { type SettingsDeclaration, ToolSettings } from './tool-settings.service.js';
export { ToolSettingsModule } from './tool-settings.module.js';
