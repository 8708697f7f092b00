import type { SettingValues } from './settings-file.js';

export interface SettingsDeclaration {
  plugin: string;
  /** The JSON Schema of what the owner gives, from which the form is drawn. */
  schema: Record<string, unknown>;
  /** Whether it is known to pass when nothing is set. The JSON Schema cannot tell, since it omits refinements. */
  acceptsNoSettings: boolean;
  /** What the plugin's own schema finds wrong with the merged values, in one line, or null. */
  faultIn(values: SettingValues): Promise<string | null>;
}

/** Whether the values hold every key that has no default. */
export function isComplete({ schema: { required } }: SettingsDeclaration, values: SettingValues): boolean {
  return !Array.isArray(required) || required.every((key) => Object.hasOwn(values, key));
}
