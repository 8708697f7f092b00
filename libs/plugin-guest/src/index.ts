export { type Additions, NO_ADDITIONS, parseAdditions } from './additions.js';
export {
  type DestinationDescriptor,
  descriptorSchema,
  type PluginDescriptor,
  unrecordedIn,
} from './descriptor.js';
export type { Entry } from './entries.js';
export { Guest, type HostAreas } from './guest.js';
export { GuestTool } from './guest-tool.js';
export { readManifest } from './read-manifest.js';
export type { ToolDescriptor } from './tool-descriptor.js';
export { type ChannelDescriptor, completeMissions, watcherIdOf } from './work-descriptors.js';
