import { Injectable } from '@nestjs/common';
import type { PluginSource } from '#libs/plugin-runtime';
import type { PluginAreas } from './areas/plugin-areas.service.js';
import type { HostedPlugin } from './hosted-plugin.js';

export interface Enrolment {
  source: PluginSource;
  areas: PluginAreas;
}

/** The plugins of this server, by name. */
@Injectable()
export class PluginDirectory extends Map<string, HostedPlugin> {
  /** The modules that were built at boot, and are still to be loaded. */
  readonly enrolled: Enrolment[] = [];
}
