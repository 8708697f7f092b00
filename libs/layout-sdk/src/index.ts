export type {
  Collection,
  CollectionReader,
  CollectionRecord,
  FieldCondition,
  RecordStamps,
  Where,
} from '#libs/collections';
export { defineConfig, type PluginConfig, type Register } from './config.js';
export type { ApprovalContext, ToolContext, ToolTurnScope } from './context.js';
export { PluginToolFailureError, type ToolErrors, toolErrors } from './failure.js';
export {
  defineTool,
  type PluginTool,
  type ToolApprovalPayload,
  type ToolDisclosure,
  type ToolOutput,
} from './tool.js';
export type { WorkUnitReader, WorkUnitState, WorkUnitView } from './work-units.js';
