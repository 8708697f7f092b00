import type { ToolContext, ToolDefinition } from './tool.js';

/** An area of the host that a plugin has only if it asks for it. */
export type PluginUse = 'memory';

/** The conversation whose older messages are being replaced by a note. */
export interface CarryOverRequest {
  agentId: string;
  conversationId: string;
  reason: 'idle' | 'length';
}

/** Adds facts to a carry-over note: up to eight lines of 200 characters, within five seconds. */
export interface CarryOverContributor {
  lines(request: CarryOverRequest, ctx: ToolContext): Promise<string[]>;
}

/** Everything a plugin contributes. A plugin's entry module exports it as `manifest`. */
export interface PluginManifest {
  /** Lower case. Every tool's name starts with it and a dot. */
  name: string;
  /** Changing it voids pending approvals and standing permissions for the plugin's tools. */
  version: string;
  /** One line for the owner. */
  description?: string;
  /** The optional areas to put on `ctx.steward`. */
  uses?: PluginUse[];
  tools: ToolDefinition[];
  carryOver?: CarryOverContributor;
}
