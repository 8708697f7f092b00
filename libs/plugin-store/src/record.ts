import { z } from 'zod';
import { sourceSchema } from './source.js';
import { factsSchema } from './stage.js';

/** One installed plugin, as the owner approved it. */
export const recordSchema = z.looseObject({
  /** Names its folder, `plugins/<name>/<id>`. */
  id: z.uuid(),
  /** The manifest's. */
  version: z.string(),
  isEnabled: z.boolean(),
  isTrusted: z.boolean(),
  /** The callables of a hook plugin that the owner lets run without asking. */
  lowered: z.array(z.string()).default([]),
  package: factsSchema,
  provenance: z.object({
    source: sourceSchema,
    integrity: z.string().nullable(),
    publisher: z.string().nullable(),
    treeHash: z.string(),
    approvedAt: z.iso.datetime({ offset: true }),
    /** What came from the source, once the owner has edited its PLUGIN.md. */
    unedited: z.object({ treeHash: z.string(), isActive: z.boolean() }).optional(),
  }),
  /** What the manifest held at the approval. The runtime checks it, and boots from it. */
  descriptor: z.unknown(),
});

/** Whose data is stored under a plugin's name. It outlives the plugin, until the data is purged. */
export const dataOwnerSchema = z.object({
  packageName: z.string(),
  isFromRegistry: z.boolean(),
  version: z.string(),
  schema: z.string().nullable(),
});

export type PluginRecord = z.infer<typeof recordSchema>;
export type DataOwner = z.infer<typeof dataOwnerSchema>;
