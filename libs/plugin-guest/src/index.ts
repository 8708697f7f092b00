export { type Additions, NO_ADDITIONS, parseAdditions } from './additions.js';
export {
  type Conduct,
  type FailureKind,
  failureKindOf,
  type Telling,
  telling,
  ToolFailure,
} from './conduct.js';
export {
  type DestinationDescriptor,
  descriptorSchema,
  EDITION,
  type PluginDescriptor,
  unrecordedIn,
} from './descriptor.js';
export type { Entry } from './entries.js';
export { Guest, type HostAreas } from './guest.js';
export { GuestTool, type GuestToolDefinition } from './guest-tool.js';
export type { HomeDescriptor, WidgetDescriptor, WidgetSettingDescriptor } from './home-descriptors.js';
export { readManifest } from './read-manifest.js';
export type { ScreenDescriptors } from './screen-descriptors.js';
export type { ScreenEntry } from './screen-entries.js';
export type { ToolDescriptor } from './tool-descriptor.js';
export { type ChannelDescriptor, completeMissions, watcherIdOf } from './work-descriptors.js';
