import { type FindOperator, Raw } from 'typeorm';

/** Matches the names of a plugin's tools. `LIKE` would read an underscore in the plugin's name as any letter. */
export function toolOf(plugin: string): FindOperator<string> {
  return Raw((column) => `starts_with(${column}, :family)`, { family: `${plugin}.` });
}
