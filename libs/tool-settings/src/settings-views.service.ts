import { Injectable } from '@nestjs/common';
import { Roster } from '#libs/runs';
import { isObject, type SettingsFile, type SettingValues } from './settings-file.js';
import { SettingsFiles } from './settings-files.service.js';
import { ToolSettings } from './tool-settings.service.js';

export interface PluginSettings {
  plugin: string;
  /** Null when no running plugin of that name takes settings. */
  schema: Record<string, unknown> | null;
  /** What is set here. */
  values: SettingValues;
  /** What holds for a key that is not. */
  inherited: SettingValues;
}

/** Settings as the owner reads them. */
@Injectable()
export class SettingsViews {
  constructor(
    private readonly settings: ToolSettings,
    private readonly files: SettingsFiles,
    private readonly roster: Roster,
  ) {}

  /** Each plugin that takes settings or has some. */
  async forAll(): Promise<PluginSettings[]> {
    const shared = await this.files.read(null);
    return this.viewsOf(this.settings.plugins(), shared, new Map());
  }

  /** Each plugin that the agent holds and that takes settings, and any other that the agent has some for. */
  async forAgent(idOrHandle: string): Promise<PluginSettings[]> {
    const { id, tools } = await this.roster.get(idOrHandle);
    const held = this.settings.heldThrough(tools);
    return this.viewsOf(held, await this.files.read(id), await this.files.read(null));
  }

  private viewsOf(plugins: string[], own: SettingsFile, shared: SettingsFile): PluginSettings[] {
    return [...new Set([...plugins, ...own.keys()])].toSorted().map((plugin) => {
      const schema = this.settings.declarationOf(plugin)?.schema ?? null;
      const inherited = { ...defaultsOf(schema), ...shared.get(plugin) };
      return { plugin, schema, values: own.get(plugin) ?? {}, inherited };
    });
  }
}

function defaultsOf(schema: Record<string, unknown> | null): SettingValues {
  const properties = isObject(schema?.properties) ? Object.entries(schema.properties) : [];
  return Object.fromEntries(
    properties.flatMap(([key, property]) =>
      isObject(property) && property.default !== undefined ? [[key, property.default]] : [],
    ),
  );
}
