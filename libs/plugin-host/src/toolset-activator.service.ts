import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { clean, clip } from '#libs/kernel';
import { PluginSkills } from '#libs/skills';
import { type SettingsDeclaration, ToolSettings } from '#libs/tool-settings';
import { callHook } from './contributions.js';
import type { HostedPlugin } from './hosted-plugin.js';

const MAX_FAULT_LENGTH = 2_000;

const fault = z
  .string()
  .transform((text) => clean(clip(text, MAX_FAULT_LENGTH)))
  .nullable();

/** Tells the host about the skills and the settings of a plugin that has a toolset. */
@Injectable()
export class ToolsetActivator {
  constructor(
    private readonly skills: PluginSkills,
    private readonly settings: ToolSettings,
  ) {}

  serve(plugin: HostedPlugin): Disposable {
    const { name, toolset } = plugin.descriptor;
    const faultIn: SettingsDeclaration['faultIn'] = async (values) =>
      fault.parse(await callHook(plugin, 'settings.faultIn', [values], { isReadOnly: true }));

    using undo = new DisposableStack();
    if (toolset) undo.defer(this.skills.register(name, toolset.skills));
    if (toolset?.settingsSchema) {
      const { settingsSchema: schema, acceptsNoSettings } = toolset;
      undo.defer(this.settings.register({ plugin: name, schema, acceptsNoSettings, faultIn }));
    }
    return undo.move();
  }
}
