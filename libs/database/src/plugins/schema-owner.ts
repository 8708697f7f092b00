import { Refusal } from '#libs/kernel';

export const ROLE_PREFIX = 'steward_plugin_';

const SCHEMA_NAME = /^[a-z_][a-z0-9_]{0,62}$/;
/** A schema named after a role is on that role's search path, so the plugins' roles are covered too. */
export const RESERVED_SCHEMA = /^(steward|steward_.*|graphile_worker|core|public|information_schema|pg_.*)$/;

export interface PluginWithSchema {
  name: string;
  schema: string | null;
}

export interface SchemaOwner {
  name: string;
  schema: string;
}

export function asSchemaOwner({ name, schema }: PluginWithSchema): SchemaOwner {
  if (schema === null) {
    throw new Refusal('invalid', `${name} has no database, because its manifest names no schema.`);
  }
  if (!SCHEMA_NAME.test(schema)) {
    throw new Refusal(
      'invalid',
      `"${schema}" cannot name a schema. Use up to 63 lowercase letters, digits and underscores.`,
    );
  }
  if (RESERVED_SCHEMA.test(schema)) {
    throw new Refusal('conflict', `The schema ${schema} is reserved, so ${name} must name another.`);
  }
  return { name, schema };
}
